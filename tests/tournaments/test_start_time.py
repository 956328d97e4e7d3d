"""A tournament with a start time reminds its entrants, and begins by itself."""

from datetime import UTC, datetime

import pytest

from accounts import moderation
from games import capacity
from games.tournaments import hooks
from games.tournaments.models import Tournament
from games.tournaments.services import entrants, rounds, start_time
from tests.support.calendars import go_to
from tests.support.groups import guests, tournament_of
from tests.support.notices import told

CUP = "The tournament Winter Cup"


@pytest.fixture
def cup(mina, otto, jo):
    starts_at = datetime(2027, 1, 19, 19, 30, tzinfo=UTC)
    return tournament_of(mina, [otto, jo, *guests(2)], starts_at=starts_at)


@pytest.fixture
def at(cup, clock):
    def run_scheduler(hour, minute, day=19):
        go_to(clock, 2027, 1, day, hour, minute)
        for each in hooks.schedule:
            each.function()
        cup.refresh_from_db()

    return run_scheduler


def test_it_reminds_once_and_then_begins(cup, at, mina, jo, client_of):
    at(19, 14)
    assert told(client_of(jo)) == []
    at(19, 15)
    at(19, 29)
    assert told(client_of(jo)) == [f"{CUP} starts soon: 19 January 2027, 19:30 UTC."]
    assert (cup.round, jo.notifications.count(), mina.notifications.count()) == (0, 1, 0)
    at(19, 30)
    assert told(client_of(jo)) == ["Round 1 of Winter Cup has begun. Take your seat."]


@pytest.mark.parametrize("moment", [(19, 15), (19, 30), (19, 46)])
def test_two_processes_that_saw_it_due_act_once(moment, cup, jo, clock):
    go_to(clock, 2027, 1, 19, *moment)
    for copy in [start_time.due().get(), start_time.due().get()]:
        start_time.attend(copy)
    assert jo.notifications.count() == 1
    assert cup.tables.count() == (moment == (19, 30))


def test_it_waits_for_a_fourth(cup, at, otto, client):
    entrants.leave(cup, otto)
    at(19, 30)
    version = cup.version
    at(19, 44)
    assert (cup.round, cup.version) == (0, version)
    assert "begins as soon as it can" in client.get(cup.get_absolute_url()).text
    entrants.enter(cup, otto)
    at(19, 45)
    assert cup.round == 1


def test_with_too_few_it_is_left_to_its_organiser(cup, at, mina, otto, jo, client_of):
    entrants.leave(cup, otto)
    at(19, 46)
    for user in (mina, jo):
        assert told(client_of(user)) == [f"{CUP} didn’t begin, as too few had entered."]
    entrants.enter(cup, otto)
    at(19, 47)
    assert cup.round == 0
    rounds.start_next(cup, 0)
    assert (cup.round, told(client_of(mina))) == (1, [])


def test_after_a_short_outage_it_begins_late(cup, at, jo):
    at(19, 45)
    assert (cup.round, jo.notifications.get().kind) == (1, "tournament_round")


@pytest.mark.parametrize(
    ("day", "inbox"), [(19, [f"{CUP} didn’t begin, as the site was down or full."]), (21, [])]
)
def test_after_a_long_outage_it_deals_to_no_empty_seats(day, inbox, cup, at, jo, client_of):
    at(21, 0, day)
    assert (cup.round, told(client_of(jo))) == (0, inbox)
    assert "as the site was down or full" in client_of(jo).get(cup.get_absolute_url()).text


def test_it_waits_while_the_site_is_full(cup, at, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(capacity, "is_full", lambda: True)
        at(19, 30)
    assert cup.round == 0
    at(19, 31)
    assert cup.round == 1


def test_started_by_hand_it_does_not_begin_again(cup, at, jo):
    rounds.start_next(cup, 0)
    at(19, 15)
    at(19, 30)
    assert (cup.round, jo.notifications.count()) == (1, 1)


@pytest.mark.parametrize("how", ["by hand", "by a ban"])
def test_called_off_it_says_so_and_never_begins(how, cup, at, mina, jo, moderator, client_of):
    at(19, 15)
    if how == "by hand":
        client_of(mina).post(f"{cup.get_absolute_url()}end/")
    else:
        moderation.sanction(moderator, mina, "ban", "Rude.", None)
    at(19, 30)
    assert (cup.round, cup.status) == (0, Tournament.Status.OVER)
    assert told(client_of(jo)) == [f"{CUP} is called off."]


def test_leaving_clears_the_reminder(cup, at, jo, client_of):
    at(19, 15)
    entrants.leave(cup, jo)
    assert told(client_of(jo)) == []
