"""A match that can't be read costs its own table, and nothing else."""

import pytest

from config.runtime.server.close_codes import NOT_ALLOWED
from games.clock import as_datetime
from games.models import Match, Move, Round
from games.rooms.services import changes, due
from tests.support.cast import play_out, table
from tests.support.clocks import START
from tests.support.pages import act, unzipped

DAMAGE = {
    "status": lambda match: Match.objects.filter(pk=match).update(status="finished"),
    "illegal move": lambda match: Move.objects.filter(match=match, number=3).update(
        data={"seat": 1, "do": "call"}
    ),
    "unknown key": lambda match: Move.objects.filter(match=match, number=3).update(data={"x": 1}),
    "gap": lambda match: Move.objects.filter(match=match, number=2).delete(),
    "no log": lambda match: Move.objects.filter(match=match).delete(),
    "no seed": lambda match: Round.objects.filter(match=match).delete(),
    "options": lambda match: Match.objects.filter(pk=match).update(options=[]),
    "game": lambda match: Match.objects.filter(pk=match).update(game_key="snap"),
}


@pytest.fixture
def room(mina, otto):
    return table("boyo", mina, otto, played="0 ready, 1 ready")


@pytest.mark.parametrize("damage", DAMAGE)
def test_its_page_says_so_and_its_players_can_leave(damage, room, mina, otto, client_of):
    DAMAGE[damage](room.match_id)
    page = client_of(mina).get(room.get_absolute_url())
    assert (page.status_code, "damaged" in page.text) == (409, True)
    for user in (mina, otto):
        assert act(client_of(user), room, "leave").status_code == 302
    room.refresh_from_db()
    assert room.is_closed


def test_other_tables_play_on(site, room, open_tab, mina, otto):
    present = open_tab(mina, room)
    DAMAGE["status"](room.match_id)
    changes.redraw(room)
    assert present.wait_until_closed() == NOT_ALLOWED
    assert open_tab(otto, room).close_code == NOT_ALLOWED
    assert open_tab(mina, table("boyo", mina, otto)).click("ready") is None


@pytest.mark.parametrize("damage", ["illegal move", "game"])
def test_a_moderator_can_look_at_it_and_close_it(damage, room, moderator, client_of):
    DAMAGE[damage](room.match_id)
    client, path = client_of(moderator), f"/admin/games/room/{room.pk}/change/"
    page = client.get(path)
    assert "damaged" in page.text
    client.post(path, {"do": "close", "reason": "Broken", "stamp": page.context["stamp"]})
    room.refresh_from_db()
    assert room.is_closed


def test_the_sweep_passes_over_it(run_tasks, room, mina, otto, clock):
    sound = table("boyo", mina, otto).match
    DAMAGE["illegal move"](room.match_id)
    clock.advance(2 * due.ABANDONED_AFTER.total_seconds())
    due.sweep(up_since=as_datetime(START))
    run_tasks()
    sound.refresh_from_db()
    assert sound.status == Match.Status.ABANDONED


@pytest.mark.parametrize("damage", ["illegal move", "unknown key", "game"])
@pytest.mark.parametrize("page", ["", "replay/"])
def test_the_pages_of_a_finished_one_say_so(page, damage, mina, otto, client_of):
    play_out(room := table("boyo", mina, otto, rounds=1))
    DAMAGE[damage](room.match_id)
    answer = client_of(mina).get(room.match.get_absolute_url() + page)
    assert (answer.status_code, "damaged" in answer.text) == (409, True)


def test_one_of_an_unknown_game_leaves_the_lists_whole(mina, client_of):
    for _ in range(2):
        play_out(room := table("boyo", mina, bots=1, rounds=1))
    DAMAGE["game"](room.match_id)
    client = client_of(mina)
    assert client.get("/matches/").text.count('class="go"') == 2
    for path in ("/", "/play/", "/rules/boyo/", "/profile/"):
        assert client.get(path).status_code == 200
    files = unzipped(client.get("/matches/all.zip"))
    assert [name.endswith(".damaged.txt") for name in files] == [True, False]
