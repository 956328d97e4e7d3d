"""Changing a game night: its past stays, and a new time asks again."""

import re
from datetime import UTC, date, datetime, time

import pytest

from tests.support.calendars import events_in, feed_of, go_to, starts_of, zones_in
from tests.support.groups import night_of
from tests.support.pages import press

FORM = {"day": "2027-01-19", "time": "19:30", "zone": "Europe/London", "is_weekly": "True"}
PAST = [("19 Jan 19:30", "Old"), ("26 Jan 19:30", "Old")]


@pytest.fixture
def night(club, mina):
    return night_of(club, mina, is_weekly=True, note="Old")


@pytest.fixture
def change(club, night, mina, client_of):
    def send(**fields):
        return press(client_of(mina), club, f"nights/{night.pk}/", **FORM | fields).text

    return send


@pytest.fixture
def calendar(club, mina, client):
    def read():
        """Each evening until mid-February, with its note."""
        content, until = client.get(feed_of(club, mina)).content, datetime(2027, 2, 14, tzinfo=UTC)
        found = [
            (start, re.match(r"DESCRIPTION:(\w+)", event["DESCRIPTION"])[1])
            for event in events_in(content)
            for start in starts_of(event, zones_in(content), until)
        ]
        return [(f"{start:%d %b %H:%M}", note) for start, note in sorted(found)]

    return read


@pytest.mark.parametrize(
    ("fields", "ahead"),
    [
        ({"day": "2027-02-02"}, ["02 Feb 19:30", "09 Feb 19:30"]),
        ({"day": "2027-01-19"}, ["02 Feb 19:30", "09 Feb 19:30"]),  # From an old page.
        ({"day": "2027-02-02", "time": "20:00"}, ["02 Feb 20:00", "09 Feb 20:00"]),
        ({"day": "2027-02-09"}, ["09 Feb 19:30"]),
        ({"day": "2027-02-03", "is_weekly": "False"}, ["03 Feb 19:30"]),
    ],
)
def test_a_change_leaves_the_past_as_it_was(fields, ahead, change, calendar, clock):
    go_to(clock, 2027, 1, 28)
    for _press in range(2):
        change(note="New", **fields)
    assert calendar() == PAST + [(each, "New") for each in ahead]


def test_the_night_keeps_its_id_and_so_does_its_past(club, night, mina, change, client, clock):
    def ids():
        events = events_in(client.get(feed_of(club, mina)).content)
        return [(each["UID"], each["SEQUENCE"]) for each in events]

    go_to(clock, 2027, 1, 28)
    change(note="New")
    own, past = ids()
    assert own == (f"UID:{night.uid}", "SEQUENCE:1")
    assert past[0] != own[0]
    change(note="Newer")
    assert ids() == [(own[0], "SEQUENCE:2"), past]


@pytest.mark.parametrize("now", [(1, 26, 20), (1, 28)])
def test_cancelling_leaves_the_past(now, club, night, mina, change, calendar, client_of, clock):
    go_to(clock, 2027, *now)
    for _press in range(2):
        page = press(client_of(mina), club, f"nights/{night.pk}/cancel/").text
    assert "No game night is planned" in page
    assert "has been cancelled" in change(note="New")
    assert (calendar(), club.nights.get().uid) == (PAST, night.uid)


def test_skipping_next_week_during_the_night_keeps_tonight(change, calendar, clock):
    go_to(clock, 2027, 1, 26, 20)
    assert re.search(
        r"Moved from <time[^>]*>Tuesday 2 February", change(day="2027-02-09", note="Old")
    )
    assert calendar() == [*PAST, ("09 Feb 19:30", "Old")]


def test_a_single_night_stays_for_years(club, mina, calendar, clock):
    night_of(club, mina, note="Old")
    go_to(clock, 2029, 1, 1)
    night_of(club, mina, day=date(2029, 1, 9))
    assert calendar() == PAST[:1]


def test_a_new_plan_invents_no_past(club, mina, calendar):
    night_of(club, mina, day=date(2026, 12, 1), is_weekly=True, note="Old")
    assert calendar()[0] == PAST[0]


def test_a_note_can_change_in_the_week_that_the_clocks_skip(club, mina, client_of, clock):
    night = night_of(club, mina, day=date(2027, 1, 17), time=time(1, 30), is_weekly=True)
    go_to(clock, 2027, 3, 25)
    form = FORM | {"day": "2027-03-28", "time": "01:30", "note": "Bring dice"}
    assert press(client_of(mina), club, f"nights/{night.pk}/", **form).redirect_chain


def answer(client, club, night, page):
    starts_at = re.search(r'name="starts_at" value="([^"]+)"', page)[1]
    return press(client, club, f"nights/{night.pk}/answer/", starts_at=starts_at, answer="yes").text


def test_a_new_hour_asks_again(club, night, otto, change, client_of, clock):
    you, path = client_of(otto), club.get_absolute_url()
    stale = answer(you, club, night, you.get(path).text)
    assert "1 is coming" in stale
    change(time="12:00")  # A slip.
    assert "is coming" not in change(time="21:00")
    change(time="21:00", note="Later")
    page = answer(you, club, night, stale)
    assert "is over or has moved" in page
    assert "is coming" not in page
    assert re.search(r"Moved from <time[^>]*>[^<]*19:30 UTC</time>.\s*Can you come", page)
    page = answer(you, club, night, page)
    assert ("1 is coming" in page, "Can you come" in page) == (True, False)
    go_to(clock, 2027, 1, 21)
    assert "Moved from" not in you.get(path).text


@pytest.mark.parametrize(
    "fields", [{"note": "New"}, {"day": "2027-01-20", "time": "04:30", "zone": "Asia/Tokyo"}]
)
def test_answers_stand_while_the_moment_does(fields, club, night, otto, change, client_of):
    you = client_of(otto)
    answer(you, club, night, you.get(club.get_absolute_url()).text)
    page = change(**fields)
    assert ("1 is coming" in page, "Moved from" in page) == (True, False)
