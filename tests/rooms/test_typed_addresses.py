"""Codes and links as people type and paste them."""

import pytest

from accounts.models import User
from games.models import Room
from tests.support.cast import lobby, play_out, table

ROOM = "/r/ABC234/"
JUNK = [
    ")",
    ",",
    ".",
    ").",
    "!",
    "*",
    "_",
    "%22%3E",
    "”",
    "。",
    "%E2%80%8B",
    ")/",
    ",see%20you",
    "/",
]


@pytest.fixture
def room(mina):
    Room.objects.filter(pk=lobby("boyo", mina).pk).update(code="ABC234")


def ends_at(client, address):
    response = client.get(address, follow=True)
    assert response.status_code == 200
    return response.redirect_chain[-1][0]


@pytest.mark.parametrize(
    "typed",
    [
        "(https://cards.example/r/ABC234/), quick",
        "_https://cards.example/R/abc234_",
        "[cards.example/r/ABC234/](https://cards.example/r/ABC234/) for PLAYER2",
        "https://mail.example/?url=https%3A%2F%2Fcards.example%2Fr%2FABC234%2F",
        "ＡＢＣ２３４",
        "\u0410\u0412\u0421234",
        "ABC\u200b234\u034f).",
        "Room code ABC234",
        "code: abc 234",
        "Ｃｏｄｅ：ａｂｃ－２３４",
        "The code is ab c2 34, see you at 7",
        "room abc 234 see you there",
        "Marco1 says abc234 is the code, thanks",
        "ABC234! I said ABC234",
        "房间ABC234",
    ],
)
def test_a_code_is_found_in_what_was_pasted(typed, room, client):
    assert client.post("/join/", {"code": typed}).url == ROOM


@pytest.mark.parametrize("typed", ["Join HJKMNP, thanks", "the code is hjk mnp", "Room hjkmnp"])
def test_a_code_without_a_digit_is_found_too(typed, room, client):
    Room.objects.update(code="HJKMNP")
    assert client.post("/join/", {"code": typed}).url == "/r/HJKMNP/"


@pytest.mark.parametrize(
    "typed",
    [
        "ABC234 or DEF236",
        "code abc 234 or XYZ789",
        "/r/ABC234/ /r/DEF236/",
        "ABC2345",
        "thanks for the game",
    ],
)
def test_an_unclear_text_is_asked_for_again(typed, room, client):
    assert "A room code has six letters" in client.post("/join/", {"code": typed}).text


@pytest.mark.parametrize("junk", JUNK)
def test_a_shared_link_opens_whatever_follows_it(junk, room, client):
    assert ends_at(client, ROOM + junk) == ROOM
    assert ends_at(client, f"/players/Mina/{junk}") == "/players/Mina/"
    assert ends_at(client, f"/rules/boyo/{junk}") == "/rules/boyo/"


@pytest.mark.parametrize("address", ["/r/ABC234)", "/r/abc234,", "/r/ＡＢＣ２３４/"])
def test_a_room_opens_without_its_slash_or_at_full_width(address, room, client):
    assert ends_at(client, address) == ROOM


def test_a_match_and_its_pages_open_with_punctuation_after_them(mina, otto, client_of):
    room = table("boyo", mina, otto, rounds=1, decks=1)
    play_out(room)
    match, client = room.match.get_absolute_url(), client_of(mina)
    for page in (match, f"{match}record.json", f"{match}replay/?round=1&move=3"):
        assert ends_at(client, f"{page}).") == page
    assert ends_at(client, f"{match[:-1]},") == match


@pytest.mark.parametrize(
    "address", ["/nowhere/)", "/.env", "/r/ABC234/nonsense/", "/matches/none/", "/%2Fa.example/)"]
)
def test_a_wrong_address_is_still_not_found(address, room, client):
    assert client.get(address).status_code == 404


def test_a_post_is_never_sent_elsewhere(room, client):
    assert client.post(f"{ROOM})").status_code == 404


@pytest.mark.parametrize("typed", ["marco/", "MARCO", "Ｍarco/", "Marco)", "marco/,"])
def test_a_profile_is_found_however_its_name_is_typed(typed, db, client):
    for name in ("Marco", "M\u0430rco"):
        User.objects.create_user(name)
    assert ends_at(client, f"/players/{typed}") == "/players/Marco/"


def test_an_exact_name_wins_and_a_doubtful_one_finds_nobody(jo, client):
    for name in ("Marco", "marco"):
        User.objects.create_user(name)
        assert client.get(f"/players/{name}/").context["person"].name == name
    User.objects.create_user("Gone", is_active=False)
    for name in ("MARCO", "gone", "Jo", jo.username):
        assert client.get(f"/players/{name}/").status_code == 404
