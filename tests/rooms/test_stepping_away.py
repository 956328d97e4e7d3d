"""The others can carry on without someone who has stepped away, and everyone is told."""

import pytest

from games.live.hub import hub
from games.matches.services import log
from games.models import Match, Room, kinds
from games.rooms.services import membership, presence
from tests.support.cast import play_out, table
from tests.support.groups import guests
from tests.support.pages import act, page
from tests.support.waiting import until


def test_a_player_starts_the_rematch_once_the_host_has_gone_home(
    open_tab, clock, mina, otto, client_of
):
    play_out(room := table("boyo", mina, otto, rounds=1, timer=30))
    host, player = open_tab(mina, room), open_tab(otto, room)
    host.close()
    until(lambda: len(hub.connections) == 1)
    assert 'id="rematch"' not in "".join(player.frames)
    clock.advance(presence.AWAY_AFTER + 1)
    player.wait_for("Mina is away, so any player can start a rematch.")
    player.wait_for('id="rematch"')
    assert Room.objects.get().host == mina  # She may only be reading the review.
    assert act(client_of(otto), room, "rematch", game="boyo").status_code == 204
    room.refresh_from_db()
    assert (room.host, room.in_play) == (otto, True)
    clock.advance(kinds.ONLINE.no_show_seconds + 1)
    assert until(lambda: log.load(room.match).stand_ins) == {0}


@pytest.mark.parametrize("action", ["rematch", "game"])
def test_only_a_player_takes_over_and_only_from_a_host_who_is_away(
    action, clock, mina, otto, jo, client_of
):
    room = table("boyo", mina, otto, rounds=1)
    membership.enter(room, jo, sit=False)

    def press(user):
        return act(client_of(user), room, action, game="boyo").status_code

    assert press(otto) == 409  # A match is under way.
    play_out(room)
    presence.publish({(room.pk, mina.pk): clock.now()})
    assert press(otto) == 409
    clock.advance(presence.AWAY_AFTER + 1)
    assert (press(jo), Room.objects.get().host) == (409, mina)
    assert (press(otto), Room.objects.get().host) == (204, otto)
    assert (press(mina), Room.objects.get().host) == (409, otto)
    assert Match.objects.count() == 1 + (action == "rematch")


@pytest.mark.parametrize(
    "settings",
    [{"timer": 0}, {"timer": 60, "rated": True}, {"timer": 60, "played": "1 peek 0"}],
    ids=["untimed", "rated", "came"],
)
def test_no_bot_is_hurried_in_where_the_table_should_wait(settings, open_tab, clock, mina, otto):
    room = table("boyo", mina, otto, **settings)
    open_tab(mina, room)
    clock.advance(kinds.ONLINE.no_show_seconds + 1)
    running = hub.rooms[room.pk]
    until(lambda: not running.needs_poll(running.position))
    assert not log.load(room.match).stand_ins


def test_both_are_told_when_someone_who_waits_for_a_seat_sleeps_through_the_deal(
    open_tab, clock, mina, otto, client_of
):
    room = table("boyo", mina, bots=1, rounds=1)
    membership.enter(room, otto, sit=True)
    play_out(room)
    host = open_tab(mina, room)
    clock.advance(31)
    host.wait_for("Waiting for a seat, but away: Otto.")
    told = act(client_of(mina), room, "rematch", game="boyo").text
    assert told == "Away at the deal, so still waiting for a seat: Otto."
    open_tab(otto, room).wait_for("You were away at the deal")
    room.refresh_from_db()
    play_out(room)
    until(lambda: presence.is_present(room.pk, otto.pk))
    assert act(client_of(mina), room, "rematch", game="boyo").status_code == 204
    assert Room.objects.get().match.players.filter(user=otto).exists()


def test_nobody_is_called_away_when_the_table_was_only_full(clock, mina, otto, client_of):
    room = table("boyo", mina, *guests(7), rounds=1)
    membership.enter(room, otto, sit=True)
    play_out(room)
    clock.advance(1)
    assert act(client_of(mina), room, "rematch", game="boyo").status_code == 204
    assert "You’re watching, and in the queue" in page(client_of(otto), room)


def test_a_rated_rematch_is_not_offered_without_its_host(open_tab, mina, otto, client_of, clock):
    play_out(room := table("boyo", mina, otto, rated=True, timer=30, rounds=1))
    tab = open_tab(otto, room)
    clock.advance(presence.AWAY_AFTER + 1)
    tab.wait_for("Mina is away, and a rated match needs everyone here")
    assert act(client_of(otto), room, "rematch", game="boyo").status_code == 409
    room.refresh_from_db()
    assert (room.host, bool(room.match)) == (mina, True)
    act(client_of(otto), room, "game", game="boyo")
    room.refresh_from_db()
    assert (room.host, room.match) == (otto, None)
