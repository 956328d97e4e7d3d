"""Tournaments on the running site, which seats the rounds and plays on by itself."""

import asyncio
import re
from contextlib import suppress

import pytest

from accounts.guests import create_guest
from games import background
from games.engine.acts import Act
from games.engine.moves import Move
from games.errors import Refused
from games.live.hub import hub
from games.matches.services import log
from games.models import Match, Player
from games.tournaments.services import tables
from tests.support.cast import logged
from tests.support.groups import guests, ranking, rooms, seating_of, started
from tests.support.pages import press
from tests.support.waiting import until


def restart(daphne, clock, down_for=0):
    """The process forgets all that it held. tests/faults/ kills real ones."""
    asyncio.run_coroutine_threadsafe(background.stop(), daphne.loop).result(10)
    clock.advance(down_for)
    daphne.loop.call_soon_threadsafe(background.start)


def is_running(room):
    return room.pk in hub.rooms and hub.rooms[room.pk]._driver is not None


def take_turns(room):
    """Everyone who has their own seat moves as soon as they may, and calls BOYO if they can."""
    table = log.load(room.match)
    for seat in set(table.waiting_for) - table.stand_ins:
        legal = {move.do: move for move in table.legal_moves(seat)}
        wanted = next(legal[do] for do in ("ready", "call", "end_turn", "take") if do in legal)
        with suppress(Refused):  # The table has moved on.
            log.append(room.match, wanted)
        return True
    return False


@pytest.mark.slow
def test_a_tournament_of_13_with_a_no_show_a_latecomer_and_a_restart(
    site, daphne, clock, mina, client, client_of
):
    *people, no_show = guests(12)
    tournament = started(mina, [*people, no_show], has_final=True)
    assert "next round on" in client.get(tournament.get_absolute_url()).text
    press(client, tournament, nickname="Late")
    for room in rooms(tournament):
        for player in room.match.players.exclude(user=no_show):
            log.append(room.match, Move("ready", player.seat))
    restart(daphne, clock)
    until(lambda: all(map(is_running, rooms(tournament))))

    def plays_until(condition):
        def step():
            tournament.refresh_from_db()
            playing = rooms(tournament)
            for room in playing:
                for player in room.match.players.filter(user=no_show):
                    with suppress(Refused):  # Sooner than the wait, which the next test covers.
                        log.append(room.match, Move(Act.STAND_IN, player.seat))
            if not any([take_turns(room) for room in playing]):  # noqa: C419
                clock.skip() if playing else clock.advance(1)
            return condition()

        until(step, seconds=120)

    plays_until(lambda: tournament.round == 2)
    restart(daphne, clock, down_for=600)
    plays_until(lambda: tournament.is_over)

    first, second, [final] = (seating_of(tournament, n) for n in (1, 2, 3))
    assert [list(map(len, each)) for each in (first, second)] == [[4, 4, 4], [5, 4, 4]]
    assert set().union(*second) - set().union(*first) == {"Late"}
    assert Match.objects.filter(status="finished").count() == Match.objects.count() == 7
    assert {each.user for each in Player.objects.filter(participation="absent")} == {no_show}
    order = ranking(tournament)
    assert (len(order), order[no_show.name], set(list(order)[:4])) == (13, 0, final)
    page = client.get(tournament.get_absolute_url()).text
    assert re.findall(r'class="sharing.*?<bdi>(.*?)<', page) == list(order)[:3]
    replays, outsider = re.findall(r'href="(\S+/replay/)"', page), client_of(create_guest("Sam"))
    assert [outsider.get(each).status_code for each in replays] == [200] * 7


def test_a_no_show_gets_a_stand_in_and_those_who_came_do_not(open_tab, clock, mina):
    tournament = started(mina, people := guests(4), game="boink", timer=60)
    [room] = rooms(tournament)
    for user in people[1:]:
        open_tab(user, room)
    until(lambda: is_running(room))
    clock.advance(tables.ROOM_KIND.no_show_seconds + 1)
    absent = room.match.players.get(user=people[0]).seat
    assert until(lambda: log.load(room.match).stand_ins) == {absent}


def test_a_table_with_nobody_connected_plays_to_its_end(site, daphne, clock, mina):
    tournament = started(mina, guests(4), round_count=1)
    restart(daphne, clock)

    def is_over():
        tournament.refresh_from_db()
        return tournament.is_over or clock.skip(most=60)

    until(is_over, seconds=120)
    assert Match.objects.get().rounds_played == 1
    assert set(Player.objects.values_list("participation", "place")) == {("absent", None)}
    assert set(ranking(tournament).values()) == {0}


def test_nobody_is_charged_for_a_restart(site, daphne, clock, mina):
    [room] = rooms(started(mina, guests(4), game="boink"))
    restart(daphne, clock, down_for=600)
    assert until(lambda: logged(room)) == [Move(Act.WAKE)]


def test_coming_back_to_a_table_that_played_on_buys_no_time(open_tab, daphne, clock, mina):
    [room] = rooms(started(mina, people := guests(4), game="boink", timer=30))
    restart(daphne, clock)
    until(lambda: is_running(room))
    clock.advance(20)
    open_tab(people[0], room)
    clock.advance(10)
    assert until(lambda: logged(room))[0].do == "play"
