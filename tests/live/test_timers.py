"""Bots, timeouts, stand-ins and who is away."""

import asyncio

import pytest

from games import background
from games import clock as table_clock
from games.clock import as_datetime
from games.engine.moves import Move
from games.errors import Refused
from games.live.hub import hub
from games.matches.services import log
from games.models import Match, Room
from games.rooms.services import directing, due, membership, presence
from tests.support.cast import lobby, logged, moves, play, stacked, table
from tests.support.clocks import START
from tests.support.waiting import until

DEAL = stacked("8S 3C 4C 5C", "8D 3D 4D 5D", then="AH KS 2H 6H 6S")
READY = "0 ready, 1 ready"


def reaches(room, count):
    until(lambda: len(logged(room)) >= count)
    return logged(room)


def test_the_peek_timer_says_ready_for_everyone(open_tab, clock, mina, otto):
    room = table("boyo", mina, otto, timer=15)
    open_tab(mina, room)
    clock.advance(30)
    assert reaches(room, 2) == moves(READY)
    assert all(entry.auto for entry in log.entries(room.match_id, after=1))


def test_two_timeouts_bring_a_stand_in_and_one_press_sends_it_away(open_tab, clock, mina, otto):
    room = table("boyo", mina, otto, deal=DEAL, timer=15, played=READY)
    idle, active = open_tab(mina, room), open_tab(otto, room)
    for count in (5, 12):
        clock.advance(15)
        assert reaches(room, count)[count - 4 : count].count(Move("end_turn", 0)) == 1
        until(lambda count=count: active.seen > count)  # Stored is not yet shown.
        for do in ("draw", "discard", "end_turn"):
            assert active.click(do) is None
    assert Move("stand_in", 0) in logged(room)
    assert "I’m back" in idle.click("draw")

    assert idle.click("back") is None
    clock.advance(5)  # The stand-in's draw would be due by now.
    assert idle.click("draw") is None
    assert logged(room)[-2:] == moves("0 back, 0 draw")


def test_a_player_who_leaves_gets_a_stand_in_whose_moves_are_marked(open_tab, clock, mina, otto):
    room = table("boyo", mina, otto, deal=DEAL, played=READY)
    leaver, stayer = open_tab(mina, room), open_tab(otto, room)
    membership.leave(room, mina)
    assert leaver.wait_until_closed() == 4403
    until(lambda: clock.skip() or log.load(room.match).waiting_for == (1,))
    stayer.wait_for("Mina left")
    assert all(entry.auto for entry in log.entries(room.match_id, after=4))
    assert Room.objects.get().host == otto


def test_a_bot_waits_as_a_person_would(open_tab, clock, mina):
    room = table("boyo", mina, bots=1, deal=DEAL, played=f"{READY}, 0 draw, 0 discard, 0 end_turn")
    tab = open_tab(mina, room)
    started = clock.now()
    until(lambda: clock.skip() or log.load(room.match).waiting_for == (0,))
    covered = next(
        e for e in log.entries(room.match_id, 6) if e.move.do in ("swap", "discard", "take")
    )
    assert covered.at - started >= 2.5
    assert not covered.auto
    tab.wait_for("Your turn")


def test_nothing_moves_while_only_spectators_are_here(open_tab, clock, mina, jo):
    room = table("boyo", mina, bots=1, timer=15)
    membership.enter(room, jo, sit=False)
    watcher = open_tab(jo, room)
    clock.advance(100)
    assert (watcher.seen, logged(room)) == (1, [])


def test_a_reload_keeps_the_deadline_but_a_restart_gives_a_fresh_one(
    open_tab, daphne, clock, mina, otto
):
    room = table("boyo", mina, otto, deal=DEAL, timer=30, played=f"{READY}, 0 draw, 0 peek_own 0")
    deadline = log.load(room.match).deadline
    tab = open_tab(mina, room)
    clock.advance(20)
    tab.close()
    until(lambda: not hub.rooms)
    tab = open_tab(mina, room)
    assert (tab.seen, log.load(room.match).deadline) == (5, deadline)

    tab.close()
    until(lambda: not hub.rooms)
    clock.advance(1)
    asyncio.run_coroutine_threadsafe(background.stop(), daphne.loop).result()
    open_tab(mina, room)
    assert reaches(room, 5)[-1] == Move("wake")
    assert log.load(room.match).deadline == clock.now() + 30


def test_the_next_round_waits_for_every_person(open_tab, clock, mina, otto):
    played = f"{READY}, 0 call, 1 draw, 1 discard, 1 end_turn"
    room = table("boyo", mina, otto, played=played)
    tabs = [open_tab(user, room) for user in (mina, otto)]
    clock.advance(3)
    assert reaches(room, 7)[-1] == Move("reveal")
    tabs[0].click("continue")
    clock.advance(100)
    tabs[1].click("continue")
    assert reaches(room, 10)[-3:] == moves("0 continue, 1 continue, deal")


def test_the_host_may_be_away_two_minutes_but_not_five(open_tab, clock, mina, otto):
    room = lobby("boyo", mina, otto)
    guest, host = open_tab(otto, room), open_tab(mina, room)
    host.close()
    until(lambda: len(hub.connections) == 1)
    guest.frames.clear()
    clock.advance(120)
    guest.wait_for(">away<")
    assert (Room.objects.get().host, room.seats.count()) == (mina, 2)
    clock.advance(181)
    guest.wait_for("Start match")
    assert Room.objects.get().host == otto


def test_a_seat_is_given_away_only_when_its_player_is_gone(open_tab, clock, mina, otto, jo):
    room = table("boyo", mina, otto, deal=DEAL, played="1 peek 0", timer=60)
    membership.enter(room, jo, sit=False)
    old, new = open_tab(otto, room), open_tab(jo, room)
    until(lambda: presence.is_present(room.pk, otto.pk))
    with pytest.raises(Refused, match="Otto is here"):
        directing.direct(room, Move("stand_in", 1), host=mina)
    play(room, "1 stand_in")
    with pytest.raises(Refused, match="only while its player is gone"):
        directing.hand_over(room, mina, 1, jo)
    old.close()
    until(lambda: len(hub.connections) == 1)
    clock.advance(10)
    directing.hand_over(room, mina, 1, jo)
    new.wait_for("8 of diamonds")
    assert new.click("ready") is None
    assert "watching" in open_tab(otto, room).click("ready")


def test_a_stand_in_that_may_not_tap_plays_its_turn(open_tab, clock, mina, otto):
    deal = stacked("8S 3C 4C 5C", "8D 3D 4D 5D", then="8H")
    played = f"0 peek 0, {READY}, 0 tap 1, 0 tap 1, 0 tap 1, 0 leave"
    room = table("boyo", mina, otto, deal=deal, played=played)
    open_tab(otto, room)
    until(lambda: clock.skip() or len(logged(room)) > 7)
    assert logged(room)[7].do in ("draw", "take")


def test_a_match_untouched_for_a_day_is_abandoned(run_tasks, db, clock, mina, otto):
    old = table("boyo", mina, otto)
    clock.advance(23 * 3600)
    fresh = table("boyo", mina, otto)
    clock.advance(3601)
    due.sweep(up_since=as_datetime(START))
    run_tasks()
    old.match.refresh_from_db()
    assert (old.match.status, old.match.ended_at) == ("abandoned", table_clock.now_datetime())
    assert Match.objects.get(pk=fresh.match_id).in_play
