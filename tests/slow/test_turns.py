"""A slow table with nobody connected: bots, missed turns, pauses, restarts and notices."""

from random import Random
from unittest.mock import patch

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from msgspec.structs import replace

from accounts.models import User
from games.bots.protocol import state_of
from games.catalog import GAMES
from games.clock import as_datetime
from games.engine.acts import Act
from games.engine.cards import RANKS
from games.engine.moves import Move
from games.engine.pace import DAY
from games.engine.record import replay
from games.matches.services import log, records
from games.models import Match
from games.notifications.models import Notification
from games.rooms.services import due, housekeeping, membership
from games.slow.services import tending
from games.slow.services.stepping import Stepper
from tests.support.cast import PASSWORD, logged, move, moves, play, stacked, table
from tests.support.clocks import START
from tests.support.friends import be_at
from tests.support.notices import inbox_of
from tests.support.pages import act, sign_in
from tests.support.slow import now, restart, slow_table, take_turn, tend, wait

HOUR = 3600
BOINK = stacked(
    "AS 2S 5S 6S 7S 8S 10S JS QS KS AC 3C 4C 5C 6C 7C 8C",
    " ".join(["9S 9C 10C JC", *(f"{rank}H" for rank in RANKS if rank != "2"), "QC"]),
    " ".join(["3S 4S KC 2H", *(f"{rank}D" for rank in RANKS)]),
)
TURN = "0 draw, 0 discard, 0 end_turn"
JUNK = "6C 8C 8D 8H 8S 6D 6H 6S"
PLAIN = stacked("2S 3S 4S 5S", "2H 3H 4H 5H", then="QC JC JD JH JS QD QH QS 6C 6D")


def told(kind):
    """Everyone who was ever given such a notice."""
    return [each.user.name for each in Notification.objects.filter(kind=kind).order_by("pk")]


def otto_passes(room):
    for each in ("1 draw", "1 discard", "1 end_turn"):
        play(room, each)
        tend()


def status(room):
    return Match.objects.get(pk=room.match_id).status


@pytest.mark.parametrize("game", ["boyo", pytest.param("boink", marks=pytest.mark.slow)])
def test_a_whole_match_with_restarts_misses_and_a_guest_who_signs_up(game, mina, jo, client_of):
    room, random = slow_table(game, mina, jo, bots=1, rounds=2), Random(1)
    browser, turns = client_of(jo), 0
    while not (current := now(room)).over:
        assert current.waiting_for in ((0,), (1,))
        turns += 1
        if turns == 3:
            browser.post("/accounts/signup/", {"username": "Joanna", "password1": PASSWORD})
        if turns % 7 == 0:
            wait(DAY)
            continue
        wait(5 * HOUR)
        if turns % 3 == 0:
            restart()
            assert now(room).deadline == current.deadline
        take_turn(room, random)
    match = Match.objects.get()
    assert (match.status, match.is_rated) == ("finished", False)
    people = [(each.name, each.participation) for each in match.players.filter(bot="")]
    assert people == [("Mina", ""), ("Joanna", "")]
    record = records.record_of(match)
    assert (record.format, replay(record, GAMES).totals) == (1, current.match.totals)
    assert inbox_of(browser) == [
        f"Your slow game of {match.game.name} with Mina and Pixel is over."
    ]


def test_bots_answer_at_once_and_the_next_round_is_dealt(mina):
    room = slow_table("boyo", mina, bots=2, rounds=2)
    play(room, "0 call")
    tend()
    current = now(room)
    assert (len(current.match.shuffles), current.waiting_for) == (2, (0,))
    assert (current.entry.at, current.deadline) == (START, START + DAY)


def test_waiting_matches_cost_one_query(mina, otto, clock, django_assert_num_queries):
    for _room in range(3):
        slow_table("boyo", mina, otto)
    with django_assert_num_queries(1):
        tending.sweep()


def test_a_live_move_gains_no_write(mina, otto):
    room = table("boyo", mina, otto, timer=30)
    after = now(room).play(move("0 ready"), START)
    with CaptureQueriesContext(connection) as queries:
        log.store(room.match_id, after)
    assert [q["sql"].split()[0] for q in queries if "SAVEPOINT" not in q["sql"]] == ["INSERT"]


def test_the_player_on_turn_is_told_once_and_reminded_once(mina, otto, client_of):
    room = slow_table("boyo", mina, otto, deal=PLAIN)
    until = "16 January 2027, 08:00 UTC"
    assert inbox_of(client_of(mina)) == [f"It’s your turn in BOYO with Otto, until {until}."]
    wait(18 * HOUR - 1)
    assert told("slow_reminder") == []
    wait(1)
    play(room, "0 draw")
    restart()
    wait(HOUR)
    assert inbox_of(client_of(mina)) == [f"Your turn in BOYO with Otto runs out on {until}."]
    assert (told("slow_turn"), told("slow_reminder")) == (["Mina"], ["Mina"])
    play(room, "0 discard, 0 end_turn")
    assert (inbox_of(client_of(mina)), told("slow_turn")) == ([], ["Mina", "Otto"])


def test_a_stand_in_plays_a_missed_turn_and_keeps_the_seat_after_two(mina, otto, client_of):
    room = slow_table("boyo", mina, otto, deal=stacked("10S JS QS KS", "2H 3H 4H 5H", then=JUNK))
    wait(DAY - 1)
    assert now(room).waiting_for == (0,)
    wait(1)
    assert (now(room).waiting_for, now(room).stand_ins) == ((1,), set())
    assert inbox_of(client_of(mina)) == [
        "You missed a turn in BOYO with Otto, so a stand-in played it."
    ]
    otto_passes(room)
    wait(DAY)
    assert now(room).stand_ins == {0}
    otto_passes(room)
    assert now(room).waiting_for == (1,)
    assert inbox_of(client_of(mina))[0].startswith("A stand-in has your seat in BOYO with Otto")
    play(room, "0 back")
    assert inbox_of(client_of(mina)) == []
    otto_passes(room)
    assert now(room).waiting_for == (0,)


def test_a_turn_of_your_own_between_two_misses_keeps_your_seat(mina, otto):
    room, random = slow_table("boink", mina, otto, bots=1), Random(0)
    for is_missed in (True, False, True):
        while now(room).waiting_for != (0,):
            take_turn(room, random)
        wait(DAY) if is_missed else take_turn(room, random)
    assert (now(room).timeouts, now(room).stand_ins) == ((0,), set())


def test_a_match_that_everyone_has_left_to_stand_ins_is_closed(mina, otto):
    room = slow_table("boink", mina, otto, bots=1)
    for _turn in range(4):
        assert status(room) == "playing"
        wait(DAY)
    assert (status(room), logged(room)[-1]) == ("abandoned", Move(Act.CLOSE))


def test_the_host_pauses_for_a_holiday_and_nothing_is_tidied(jo, otto, client_of, clock, run_tasks):
    room = slow_table("boyo", jo, otto, timer=3 * DAY)
    wait(DAY)
    assert act(client_of(jo), room, "pause").status_code == 204
    assert inbox_of(client_of(jo)) == []
    User.objects.filter(pk=jo.pk).update(date_joined=as_datetime(START), last_visit=None)
    wait(500 * DAY)
    due.sweep(as_datetime(START))
    run_tasks()
    housekeeping.clear_stale()
    assert (status(room), User.objects.filter(pk=jo.pk).exists()) == ("playing", True)
    act(client_of(jo), room, "resume")
    assert now(room).deadline == clock.now() + 2 * DAY
    assert told("slow_turn") == ["Jo", "Jo"]
    act(client_of(jo), room, "end")
    User.objects.filter(pk=jo.pk).update(last_visit=None)
    assert list(housekeeping.stale_guests()) == [jo]


def test_a_quiet_day_does_not_close_it(mina, otto, run_tasks):
    room = slow_table("boyo", mina, otto, timer=7 * DAY)
    wait(6 * DAY)
    Match.objects.update(due_at=as_datetime(START))
    due.sweep(as_datetime(START))
    run_tasks()
    assert status(room) == "playing"


def test_only_the_time_that_the_site_was_down_is_given_back(mina, otto):
    room = slow_table("boyo", mina, otto)
    wait(10 * HOUR)
    restart(down_for=2 * HOUR)
    assert now(room).deadline == START + 26 * HOUR
    restart()
    restart(down_for=3 * DAY)
    assert (now(room).deadline, now(room).timeouts) == (START + 98 * HOUR, ())
    assert Match.objects.get().progress.deadline == as_datetime(START + 98 * HOUR)
    assert told("slow_turn") == ["Mina"]


def test_an_outage_gives_nothing_to_a_later_turn_or_a_paused_one(mina, otto, clock):
    room = slow_table("boyo", mina, otto, deal=PLAIN)
    restart(down_for=HOUR)
    play(room, f"{TURN}, pause")
    restart(down_for=HOUR)
    play(room, "resume")
    tend()
    assert now(room).deadline == clock.now() + DAY


def test_neither_a_wake_nor_a_power_moves_a_deadline(mina, otto):
    room = slow_table("boyo", mina, otto, deal=stacked("2S 3S 4S 5S", "2H 3H 4H 5H", then="QC 7C"))
    wait(HOUR)
    play(room, "wake, 0 draw, 0 peek_own 2")
    assert now(room).deadline == START + DAY


def test_of_two_processes_that_tend_one_match_only_one_stores_its_steps(mina, otto, clock):
    room, steps = slow_table("boyo", mina, otto, deal=PLAIN), Stepper.steps
    clock.advance(DAY)

    def overtaken(stepper, current):
        made = steps(stepper, current)
        with patch.object(Stepper, "steps", steps):
            tending.tend(room.match)
        return made

    with patch.object(Stepper, "steps", overtaken):
        tending.tend(room.match)
    assert (now(room).timeouts, told("slow_turn")) == ((0,), ["Mina", "Otto"])


def test_a_move_made_while_a_match_is_being_put_off_keeps_it_due(mina, clock):
    room = slow_table("boyo", mina, bots=1, deal=PLAIN)
    with patch.object(Stepper, "steps", lambda stepper, current: play(room, TURN)):
        tending.tend(room.match)
    assert tending.due().exists()


def test_while_a_player_is_there_bots_are_left_to_the_live_table(mina):
    room = slow_table("boyo", mina, bots=1, deal=PLAIN)
    play(room, TURN)
    be_at(room, mina)
    tend()
    assert now(room).waiting_for == (1,)
    wait(7)
    assert now(room).waiting_for == (0,)


def test_a_damaged_match_holds_up_no_other(mina, otto):
    damaged, sound = (slow_table("boyo", mina, otto) for _room in range(2))
    damaged.match.moves.filter(number=2).delete()
    wait(DAY)
    assert (now(sound).timeouts, tending.due().count()) == ((0,), 0)


def test_a_guest_who_signs_in_keeps_their_turn_and_its_notice(jo, mina, otto, client_of):
    room = slow_table("boyo", jo, otto)
    sign_in(browser := client_of(jo), "Mina")
    assert inbox_of(browser)[0].startswith("It’s your turn in BOYO with Otto")
    assert browser.get("/slow/next/").url == room.get_absolute_url()


def test_someone_who_leaves_is_replaced_at_once_and_told_nothing(mina, otto, jo, client_of):
    room = slow_table("boink", mina, otto, jo)
    membership.leave(room, mina)
    tend()
    assert (now(room).waiting_for, inbox_of(client_of(mina))) == ((1,), [])
    assert told("slow_stand_in") == []


def test_a_player_can_leave_their_only_legal_card_to_the_table(mina, otto, jo, client_of):
    room = slow_table("boink", mina, otto, jo, deal=BOINK)
    for user in (otto, jo):
        assert act(client_of(user), room, "slow/delegate", delegates="on").status_code == 204
    play(room, "0 play 2S")
    tend()
    current = now(room)
    assert (current.entry.move, current.entry.auto) == (*moves("1 play 9S"), True)
    assert (current.waiting_for, current.move_counts.margins) == ((2,), (1, 0, 0))
    assert told("slow_turn") == ["Mina", "Jo"]
    act(client_of(otto), room, "slow/delegate")
    assert now(room).delegated == {2}


def test_only_a_slow_game_of_boink_takes_that_choice(mina, otto, jo, client_of):
    for room in (slow_table("boyo", mina, otto), table("boink", mina, otto, jo)):
        assert act(client_of(mina), room, "slow/delegate", delegates="on").status_code == 409


def test_the_host_can_seat_a_stand_in_only_for_someone_who_missed_a_turn(mina, otto, client_of):
    room, host = slow_table("boyo", mina, otto, deal=PLAIN), client_of(mina)
    play(room, TURN)
    assert "missed a turn" in act(host, room, "seats/1/stand-in").text
    wait(DAY)
    assert act(host, room, "seats/1/stand-in").status_code == 204
    assert told("slow_stand_in") == ["Otto"]


@pytest.mark.parametrize("is_left", [True, False])
def test_a_match_that_was_left_to_stand_ins_says_so(is_left, mina, otto, client_of):
    room = slow_table("boyo", mina, otto)
    play(room, "0 stand_in, 1 stand_in" if is_left else "0 stand_in, close")
    tend()
    for place in (room, room.match):
        page = client_of(mina).get(place.get_absolute_url()).text
        assert ("everyone had left it to stand-ins" in page) == is_left


def test_only_its_player_is_shown_that_a_card_was_left_to_the_table(mina, otto, jo, client_of):
    room = slow_table("boink", mina, otto, jo, deal=BOINK)
    play(room, "1 delegate, 0 play 2S")
    assert "The table is playing on" not in client_of(jo).get("/").text
    tend()
    pages = [client_of(each).get(room.get_absolute_url()).text for each in (mina, otto, jo)]
    assert ["automatically" in page for page in pages] == [False, True, False]
    assert "automatically" not in client_of(jo).get(reverse("catch_up", args=[room.code])).text
    states = [state_of(now(room), seat, 0, "", []) for seat in (None, 0, 1)]
    assert [each.events[-1].auto for each in states] == [False, False, True]


def test_a_card_left_to_the_table_ends_a_run_of_misses_unless_a_stand_in_has_the_seat(
    mina, otto, jo
):
    room = slow_table("boink", mina, otto, jo, deal=BOINK)
    play(room, "1 delegate, 0 play 2S")
    missed = replace(now(room), timeouts=(1, 2))
    assert missed.play(missed.table_move, START, auto=True).timeouts == (2,)
    stood_in = replace(missed, stand_ins=frozenset({1}))
    assert next(stood_in.play(missed.table_move, START, auto=True).moments(0)).auto
