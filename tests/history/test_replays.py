import io
import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.catalog import GAMES
from games.engine import match as engine
from games.engine.record import MAX_BYTES, read_record, replay
from games.models import ImportedMatch, Match
from games.rooms.services import directing, membership
from tests.support.cast import PASSWORD, move, play_out, stacked, table
from tests.support.pages import unzipped

PAGES = ["", "replay/", "replay/?view=all&from=0&move=1", "record.json"]


@pytest.fixture
def match(mina, otto):
    room = table("boyo", mina, otto, rounds=2)
    play_out(room)
    return room.match


def statuses(client, key):
    return {client.get(f"/matches/{key}/{page}").status_code for page in PAGES}


def test_nothing_of_a_match_in_play_is_served_to_anyone(mina, otto, jo, client_of, admin_client):
    room = table("boyo", mina, otto, public=True)
    membership.enter(room, jo, sit=False)
    for client in (client_of(mina), client_of(jo), admin_client):
        assert statuses(client, room.match.slug) == {403}
        assert client.post(f"/matches/{room.match.slug}/share/").status_code == 403
        assert "test-seed" not in client.get(room.match.get_absolute_url()).text
    assert list(unzipped(client_of(mina).get("/my-data.zip"))) == ["account.json"]


def test_a_private_match_opens_to_its_players_and_to_a_link_until_revoked(
    match, mina, client, client_of, admin_client
):
    player = client_of(mina)
    assert [statuses(each, match.slug) for each in (player, client, admin_client)] == [
        {200},
        {403},
        {403},
    ]
    player.post(f"/matches/{match.slug}/share/")
    key = Match.objects.get().share_key
    assert (statuses(client, key), statuses(client, match.slug)) == ({200}, {403})
    assert client.post(f"/matches/{key}/unshare/").status_code == 403
    player.post(f"/matches/{match.slug}/unshare/")
    assert statuses(client, key) == {404}


def test_a_public_or_abandoned_match_can_be_replayed(mina, otto, client):
    room = table("boink", mina, otto, bots=1, public=True)
    directing.direct(room, move("close"), host=mina)
    assert statuses(client, room.match.slug) == {200}


@pytest.mark.parametrize(
    "query", ["round=99&move=9999&seat=0", "move=-1&view=x", "move=²&seat=" + "9" * 5000]
)
def test_a_mangled_link_opens_the_nearest_position(query, match, mina, client_of):
    assert client_of(mina).get(f"/matches/{match.slug}/replay/?{query}").status_code == 200


def test_boinks_three_views(mina, otto, jo, client_of):
    deal = stacked("5S 2C", "9S KH", "3S AD")
    room = table("boink", mina, otto, jo, deal=deal, played="0 play 5S, 1 play 9S, 2 play 3S")
    play_out(room)

    def rivals(view):
        page = client_of(mina).get(f"/matches/{room.match.slug}/replay/?move=3&view={view}").text
        seats = "".join(re.findall(r'id="holding-[12]".*?class="counts"', page, re.S))
        return ["9 of spades" in seats, "king of hearts" in seats]

    assert [rivals(view) for view in ("saw", "knew", "all")] == [
        [False, False],
        [True, False],
        [False, True],
    ]


def test_a_download_spells_out_the_options_and_leaves_out_the_table(match, mina, client_of):
    content = client_of(mina).get(f"/matches/{match.slug}/record.json").content
    record = json.loads(content)
    assert (record["format"], record["options"]) == (1, {"rounds": 2, "decks": 1})
    assert record["rounds"][1]["moves"][0] == {"do": "ready", "seat": 0, "at": 1000}
    totals = tuple(player.total for player in match.players.all())
    assert replay(read_record(content), GAMES).totals == totals


def test_an_import_replays_for_its_owner_and_never_counts(match, mina, jo, client_of):
    text = client_of(mina).get(f"/matches/{match.slug}/record.json").text
    client = client_of(jo)
    upload = io.BytesIO(text.replace("Otto", "<script>").replace("\n", "\r\n").encode("utf-16"))
    upload.name = "match.json"
    page = client.post("/import/", {"file": upload}, follow=True)
    key = ImportedMatch.objects.get().slug
    assert "&lt;script&gt;" in page.text
    assert (statuses(client, key), statuses(client_of(mina), key)) == ({200}, {404})
    assert client.get("/profile/").context["matches"] == 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            lambda text: text.replace('"call"', '"discard"', 1),
            "Round 1, move 3: Draw a card first.",
        ),
        (lambda text: text[:40], "not JSON: line"),
        (lambda text: text + " " * MAX_BYTES, "over 5 MB"),
        (lambda text: " ", "Choose a file"),
    ],
)
def test_a_bad_import_names_cause_and_place_and_keeps_the_text(
    change, message, match, mina, client_of
):
    client = client_of(mina)
    text = change(client.get(f"/matches/{match.slug}/record.json").text)
    response = client.post("/import/", {"text": text})
    assert message in response.text
    assert response.context["form"]["text"].value() == text


def test_the_export_holds_account_and_matches(match, mina, client_of):
    files = unzipped(client_of(mina).get("/my-data.zip"))
    [record] = [name for name in files if name.startswith("matches/")]
    assert replay(read_record(files[record].encode()), GAMES).finished
    assert json.loads(files["account.json"])["name"] == "Mina"


def test_a_deleted_account_leaves_anonymous_seats(match, mina, otto, client_of):
    playing = table("boyo", otto, mina)
    leaver = client_of(otto)
    assert "isn’t your password" in leaver.post("/accounts/delete/", {"password": "no"}).text
    leaver.post("/accounts/delete/", {"password": PASSWORD})
    assert not User.objects.filter(username="Otto").exists()
    for path in (
        *(f"/matches/{match.slug}/{page}" for page in PAGES[:2] + PAGES[3:]),
        playing.get_absolute_url(),
    ):
        page = client_of(mina).get(path).text
        assert ("Anonymous" in page, "Otto" in page) == (True, False)


def test_a_step_of_a_replay_folds_nothing_and_reads_no_moves(match, mina, client_of, monkeypatch):
    client, path = client_of(mina), f"/matches/{match.slug}/replay/"
    client.get(path)
    monkeypatch.delattr(engine.Match, "play")
    with CaptureQueriesContext(connection) as queries:
        assert "move 2 of" in client.get(f"{path}?from=1&move=2").text
    assert not [query for query in queries if "games_move" in query["sql"]]
