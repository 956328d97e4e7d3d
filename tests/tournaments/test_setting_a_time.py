"""Giving a tournament a start time, and changing it."""

from datetime import UTC, datetime

import pytest

from games.tournaments.models import Tournament
from games.tournaments.services import start_time
from tests.support.calendars import go_to
from tests.support.groups import tournament_of
from tests.support.notices import told
from tests.support.pages import press

FORM = {"name": "Cup", "round_count": 2, "has_final": "False", "timer": 15, "game": "boyo"}
MOVED = "The tournament Cup has a new start time: 19 January 2027, {} UTC."


@pytest.fixture
def create(mina, client_of):
    def send(starts_at, zone="America/New_York"):
        data = FORM | {"starts_at": starts_at, "zone": zone}
        return client_of(mina).post("/tournaments/new/", data, follow=True).text

    return send


@pytest.fixture
def cup(mina, jo):
    return tournament_of(mina, [jo], starts_at=datetime(2027, 1, 19, 19, 30, tzinfo=UTC))


@pytest.fixture
def change(cup, mina, client_of):
    def send(hour, **fields):
        starts_at = hour and f"2027-01-19T{hour}"
        press(client_of(mina), cup, "settings/", starts_at=starts_at, **FORM | fields)
        cup.refresh_from_db()

    return send


@pytest.mark.parametrize(
    ("typed", "zone", "in_utc"),
    [
        ("2027-01-19T19:30", "America/New_York", "2027-01-20 00:30"),
        ("2027-07-19 19:30", "America/New_York", "2027-07-19 23:30"),
        ("2027-11-07T01:30", "America/New_York", "2027-11-07 05:30"),  # The first of two.
        ("2027-01-19T19:30", "Asia/Kathmandu", "2027-01-19 13:45"),
        ("2027-01-19T19:30", "../nowhere", "2027-01-19 19:30"),
    ],
)
def test_it_is_read_in_the_zone_that_the_page_named(typed, zone, in_utc, create):
    create(typed, zone)
    assert f"{Tournament.objects.get().starts_at:%Y-%m-%d %H:%M}" == in_utc


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("2027-03-14T02:30", "The clocks go forward"),
        ("2027-01-15T03:00", "already passed"),
        ("0001-01-01T00:00", "already passed"),
        ("9999-12-31T23:59", "next two years"),
        ("2027-02-30T19:30", "Give a date and a time"),
        ("soon", "Give a date and a time"),
    ],
)
def test_a_bad_time_is_refused(typed, why, create):
    assert why in create(typed)
    assert not Tournament.objects.exists()


def test_each_reader_sees_their_own_zone(cup, mina, client_of):
    client = client_of(mina)
    client.cookies["time_zone"] = "Asia/Tokyo"
    for path in ("/", "/clubs/", cup.get_absolute_url(), f"{cup.get_absolute_url()}tv/"):
        assert "Wednesday 20 January 2027, 04:30 JST" in client.get(path).text
    assert 'value="2027-01-20T04:30"' in client.get(f"{cup.get_absolute_url()}settings/").text


def test_entrants_hear_of_each_new_time_once(change, jo, client_of):
    change("19:30")
    assert told(client_of(jo)) == []
    for hour in ("20:00", "20:00", "19:30"):
        change(hour)
        assert told(client_of(jo)) == [MOVED.format(hour)]
    change("")
    assert told(client_of(jo)) == ["The tournament Cup no longer has a start time."]
    assert jo.notifications.count() == 3


def test_a_new_time_brings_a_new_reminder(change, jo, client_of, clock):
    go_to(clock, 2027, 1, 19, 19, 15)
    start_time.attend_due()
    change("21:00")
    assert told(client_of(jo)) == [MOVED.format("21:00")]
    go_to(clock, 2027, 1, 19, 20, 45)
    start_time.attend_due()
    assert told(client_of(jo))[0] == "The tournament Cup starts soon: 19 January 2027, 21:00 UTC."


def test_the_rest_can_be_changed_while_it_waits_for_players(cup, change, clock):
    go_to(clock, 2027, 1, 19, 19, 35)
    change("19:30", name="Late Cup")
    assert (cup.name, cup.is_overdue) == ("Late Cup", True)


def test_one_that_missed_its_time_can_have_another(cup, change, clock):
    go_to(clock, 2027, 1, 19, 20)
    start_time.attend_due()
    change("21:00")
    assert cup.is_scheduled
