"""The one sweep that finds matches which need a step with nobody connected."""

from unittest.mock import patch

import pytest
from django.db import OperationalError

from games.clock import as_datetime
from games.engine.moves import Move
from games.live.hub import hub
from games.live.sweep import Sweep
from games.matches.services import log
from games.models import Match
from games.rooms.services import due
from tests.support.cast import table
from tests.support.clocks import DAY, START
from tests.support.groups import guests, rooms, started
from tests.support.visitors import Visitor
from tests.support.waiting import until

LONG_UP = as_datetime(START - DAY)


def status(room):
    return Match.objects.get(pk=room.match_id).status


def test_matches_that_are_not_due_cost_one_query(mina, otto, clock, django_assert_num_queries):
    for _room in range(3):
        table("boyo", mina, otto)
    clock.advance(DAY - 1)
    with django_assert_num_queries(1):
        assert due.sweep(LONG_UP) == []


def test_a_move_writes_no_due_time_and_the_sweep_puts_the_match_off(mina, otto, clock, run_tasks):
    room = table("boyo", mina, otto)
    clock.advance(DAY - 60)
    log.append(room.match, Move("ready", 0))
    assert Match.objects.get().due_at == as_datetime(START + DAY)
    clock.advance(61)
    due.sweep(LONG_UP)
    run_tasks()
    assert status(room) == "playing"
    assert Match.objects.get().due_at == as_datetime(START + 2 * DAY - 60)


def test_a_move_just_after_the_sweep_saves_the_match(mina, otto, clock, run_tasks):
    room = table("boyo", mina, otto)
    clock.advance(DAY)
    due.sweep(LONG_UP)
    log.append(room.match, Move("ready", 0))
    run_tasks()
    assert (status(room), Match.objects.get().due_at) == ("playing", as_datetime(clock.now()))


def test_people_have_time_to_return_after_an_outage(mina, otto, clock, run_tasks):
    room, sweep = table("boyo", mina, otto), Sweep(loop=None)
    clock.advance(2 * DAY)
    with patch.object(due, "sweep", side_effect=OperationalError), pytest.raises(OperationalError):
        sweep.run()
    for wait, expected in ((0, "playing"), (599, "playing"), (1, "abandoned")):
        clock.advance(wait)
        sweep.run()
        run_tasks()
        assert status(room) == expected


def test_only_a_table_that_must_finish_is_woken_and_it_is_let_go_afterwards(
    site, mina, otto, clock
):
    friendly = table("boyo", mina, otto)
    [room] = rooms(started(mina, guests(4), game="boink", round_count=1))
    Visitor(site).get("/healthz")
    until(lambda: room.pk in hub.rooms)
    assert friendly.pk not in hub.rooms
    until(lambda: clock.skip(60) or status(room) != "playing", seconds=60)
    until(lambda: not hub.rooms)


def test_a_damaged_table_is_not_tried_at_every_sweep(site, mina, clock):
    [room] = rooms(started(mina, guests(4), game="boink"))
    room.match.moves.update(data={"do": "nonsense"})
    Visitor(site).get("/healthz")
    until(lambda: Match.objects.get().due_at == as_datetime(START) + due.TIME_TO_RETURN)
