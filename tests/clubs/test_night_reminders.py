"""Members are reminded half an hour before a night, once."""

from datetime import date, time

import pytest

from accounts import moderation
from games.clubs import hooks
from games.clubs.models import Night
from games.clubs.services import clubs, nights, reminders
from tests.support.calendars import go_to
from tests.support.groups import night_of, row
from tests.support.notices import inbox_of
from tests.support.servers import manage
from tests.support.upgrades import upgraded


@pytest.fixture
def at(clock):
    def run_scheduler(*moment):
        go_to(clock, 2027, *moment)
        for each in hooks.schedule:
            each.function()

    return run_scheduler


def reminded(user):
    own = user.notifications.filter(kind="night_reminder").order_by("pk")
    return [f"{each.created_at:%d %b %H:%M}" for each in own]


def test_all_but_those_who_said_no_or_are_banned(club, mina, otto, jo, moderator, at, client_of):
    night = night_of(club, mina)
    nights.answer(row(club, otto), night.pk, night.moment_on(night.day), is_coming=False)
    moderation.sanction(moderator, jo, "ban", "Rude.", None)
    for minute in ((18, 59), (19, 0), (19, 1)):
        at(1, 19, *minute)
    assert [reminded(each) for each in (mina, otto, jo)] == [["19 Jan 19:00"], [], []]
    assert inbox_of(client_of(mina)) == [
        "“Game night” in Tuesday Club starts soon: 19 January 2027, 19:30 UTC."
    ]
    at(1, 19, 19, 30)
    assert inbox_of(client_of(mina)) == []


def test_a_weekly_night_follows_daylight_saving(club, mina, at):
    night_of(club, mina, day=date(2027, 3, 23), is_weekly=True)
    for moment in ((23, 18), (23, 19), (30, 17, 59), (30, 18), (30, 19)):
        at(3, *moment)
    assert reminded(mina) == ["23 Mar 19:00", "30 Mar 18:00"]


def test_a_second_process_that_saw_it_due_adds_nothing(club, mina, at, monkeypatch):
    night_of(club, mina, is_weekly=True)
    lock = reminders.lock

    def lose_the_race(club):
        monkeypatch.setattr(reminders, "lock", lock)
        reminders.remind_due()
        lock(club)

    monkeypatch.setattr(reminders, "lock", lose_the_race)
    at(1, 19, 19)
    at(1, 26, 19)
    assert reminded(mina) == ["19 Jan 19:00", "26 Jan 19:00"]


@pytest.mark.parametrize(("back", "late"), [((19, 20), ["19 Jan 19:20"]), ((19, 31), [])])
def test_after_an_outage_it_is_given_only_before_the_start(back, late, club, mina, at):
    night_of(club, mina, is_weekly=True)
    at(1, 19, *back)
    at(1, 26, 19)
    assert reminded(mina) == [*late, "26 Jan 19:00"]


def test_a_moved_night_is_reminded_of_at_its_new_time(club, mina, at):
    night = night_of(club, mina)
    night.time = time(21)
    nights.save(row(club, mina), night)
    at(1, 19, 19)
    at(1, 19, 20, 30)
    assert reminded(mina) == ["19 Jan 20:30"]


@pytest.mark.parametrize("was_given", [False, True])
def test_a_last_minute_note_neither_loses_it_nor_repeats_it(was_given, club, mina, at, clock):
    night = night_of(club, mina)
    go_to(clock, 2027, 1, 19, 19)
    if was_given:
        reminders.remind_due()
    night.note = "Bring biscuits"
    nights.save(row(club, mina), night)
    at(1, 19, 19)
    assert reminded(mina) == ["19 Jan 19:00"]


@pytest.mark.parametrize("ending", ["cancelled", "closed"])
def test_there_is_none_once_it_is_off(ending, club, mina, at, clock):
    night = night_of(club, mina, is_weekly=True)
    at(1, 20)
    if ending == "cancelled":
        nights.cancel(row(club, mina), night.pk)
    else:
        clubs.close(row(club, mina))
    at(1, 26, 19)
    assert (reminded(mina), Night.objects.get().remind_at) == ([], None)


@pytest.mark.slow
def test_a_night_stored_by_0_2_0_is_reminded_of(tmp_path):
    script = """
from datetime import UTC, datetime
from games import clock
from games.clubs.services import reminders
clock.now_datetime = lambda: datetime(2099, 1, 20, 19, 10, tzinfo=UTC)  # A Tuesday.
reminders.remind_due()
"""
    with upgraded("0.2.0", "", tmp_path) as database:
        done = manage(tmp_path, "shell", "--command", script)
        assert done.returncode == 0, done.stderr
        given = database.execute("SELECT DISTINCT kind, occasion FROM notifications_notification")
        assert given.fetchall() == [("night_reminder", "2099-01-20T19:30:00+00:00")]
        planned = database.execute("SELECT remind_at FROM clubs_night")
        assert planned.fetchall() == [("2099-01-27 19:00:00",)]
