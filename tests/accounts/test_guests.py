import re

import pytest
from django.core.cache import cache
from django.test import Client

from accounts.limits import NEW_GUESTS
from accounts.models import User
from games.matches.services import log
from tests.support.cast import PASSWORD, lobby, play_out, table
from tests.support.pages import sign_in


def play_as(client, nickname):
    return client.post("/new/", {"nickname": nickname, "game": "boyo"})


@pytest.mark.parametrize("nickname", ["Jo", "さくら", "سارة", "Zoë 🎈", "x" * 20, "<b>Jo</b>"])
def test_a_nickname_in_any_script_is_enough_and_lasts_a_year(db, client, nickname):
    response = play_as(client, f" {nickname} ")
    assert User.objects.get(is_guest=True).name == nickname
    assert response.cookies["sessionid"]["max-age"] == 365 * 24 * 3600
    assert "<b>Jo" not in client.get(response.url).text


@pytest.mark.parametrize(
    ("nickname", "message"),
    [
        ("", "Type a nickname"),
        ("x" * 21, "at most 20"),
        ("\u200b\u202e\u3164", "at least one letter"),
        ("you", "choose another name"),
        *((name, "registered player") for name in ("mina", "M i n a", "Ｍina", "Mi\u200dna.")),
    ],
)
def test_a_bad_nickname_is_explained_and_kept(mina, client, nickname, message):
    response = play_as(client, nickname)
    assert message in response.text
    assert response.context["form"]["nickname"].value() == nickname
    assert not User.objects.filter(is_guest=True).exists()


def test_a_guest_is_labelled_at_the_table(mina, jo, client_of):
    page = client_of(mina).get(table("boyo", mina, jo).get_absolute_url())
    plates = re.findall(r'<div id="plate-(\d)"(.*?)</div>', page.text)
    assert [seat for seat, plate in plates if ">guest<" in plate] == ["1"]


def test_a_guest_who_signs_up_keeps_seat_and_history(mina, jo, client_of):
    play_out(table("boyo", mina, jo))
    room, client = table("boyo", mina, jo), client_of(jo)
    client.post("/accounts/signup/", {"username": "Joanna", "password1": PASSWORD})
    jo.refresh_from_db()
    assert (jo.name, jo.is_guest, jo.plays.count()) == ("Joanna", False, 2)
    assert "data-own" in client.get(room.get_absolute_url()).text


def test_a_guest_who_signs_in_brings_seat_room_and_history(mina, otto, jo, client_of):
    play_out(table("boyo", mina, jo))
    room, client = table("boyo", jo, mina), client_of(jo)
    sign_in(client, "Otto")
    room.refresh_from_db()
    assert (room.host, otto.plays.count(), otto.seats.count()) == (otto, 2, 2)
    assert not User.objects.filter(is_guest=True).exists()
    assert "data-own" in client.get(room.get_absolute_url()).text


def test_signing_in_to_an_account_at_the_same_table_never_shows_two_hands(mina, jo, client_of):
    room = table("boyo", mina, jo)
    sign_in(client_of(jo), "Mina")
    assert [(p.user, p.name) for p in room.match.players.all()] == [(mina, "Mina"), (None, "Jo")]
    assert log.load(room.match).stand_ins == {1}


def test_a_failed_sign_in_or_up_loses_nothing(mina, jo, client_of):
    client = client_of(jo)
    sign_in(client, "Mina", "wrong")
    client.post("/accounts/signup/", {"username": "MINA", "password1": PASSWORD})
    assert client.get("/").context["user"].name == "Jo"


@pytest.mark.parametrize("path", ["/accounts/password/change/", "/accounts/email/"])
def test_a_guest_has_no_password_or_email_to_set(jo, client_of, path):
    assert client_of(jo).get(path).url.startswith("/accounts/login/")


def test_a_family_behind_one_address_hits_no_limit(mina):
    room = lobby("boink", mina)
    for number in range(8):
        client = Client()
        for _ in range(3):
            assert client.post("/join/", {"code": "AAAAAA"}).status_code == 404
        assert client.post(room.get_absolute_url(), {"nickname": f"Kid {number}"}).url
        assert sign_in(client, f"kid{number}", "x").status_code == 200
        assert client.post(
            "/accounts/signup/", {"username": f"kid{number}", "password1": PASSWORD}
        ).url
    assert room.seats.filter(user__is_guest=False).count() == 9


def test_new_guests_are_limited_by_address(db, client):
    cache.set("limit:guests:127.0.0.1", NEW_GUESTS.most)
    assert "Too many new guests" in play_as(client, "Jo").text
