"""Game nights. The clock starts on Friday 15 January 2027."""

from datetime import UTC, date, time, timedelta

import pytest
from dateutil.rrule import WEEKLY, rrule
from icalendar import Calendar

from accounts import moderation
from games.clubs.services import members, nights
from tests.support.calendars import feed_of, go_to
from tests.support.groups import night_of, row
from tests.support.pages import press

FORM = {"day": "2027-01-19", "time": "19:30", "zone": "Europe/London", "is_weekly": "True"}
FIRST = "2027-01-19T19:30:00+00:00"


def test_a_weekly_night_keeps_its_own_clocks_in_every_members_zone(club, mina, client_of, clock):
    press(client := client_of(mina), club, "nights/new/", **FORM)
    # New York's clocks change on 14 March, and London's on the 28th.
    for today, london, new_york, tokyo in [
        (
            8,
            "Tuesday 9 March 2027, 19:30 GMT",
            "9 March 2027, 14:30 EST",
            "Wednesday 10 March 2027, 04:30",
        ),
        (15, "16 March 2027, 19:30 GMT", "16 March 2027, 15:30 EDT", "17 March 2027, 04:30"),
        (29, "30 March 2027, 19:30 BST", "30 March 2027, 14:30 EDT", "31 March 2027, 03:30"),
    ]:
        go_to(clock, 2027, 3, today)
        zones = {"Europe/London": london, "America/New_York": new_york, "Asia/Tokyo": tokyo}
        for zone, shown in zones.items():
            client.cookies["time_zone"] = zone
            assert shown in client.get(club.get_absolute_url()).text


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_a_night_is_listed_until_it_is_over(zone, club, mina):
    night = night_of(club, mina, zone=zone, time=time(23, 30), is_weekly=True)
    second = date(2027, 1, 26)
    ends = night.start_on(second).astimezone(UTC) + timedelta(hours=3)
    assert night.next_day(ends - timedelta(seconds=1)) == second
    assert night.next_day(ends) == date(2027, 2, 2)


def test_answers_can_change_and_each_week_asks_afresh(club, mina, otto, jo, client_of, clock):
    answer = f"nights/{night_of(club, mina, is_weekly=True).pk}/answer/"
    for user, word in ((otto, "yes"), (jo, "yes"), (jo, "no")):
        page = press(client_of(user), club, answer, starts_at=FIRST, answer=word).text
    assert "1 is coming:</b> <bdi>Otto" in page
    assert "1 can’t come:</b> <bdi>Jo" in page
    go_to(clock, 2027, 1, 20)
    page = press(client_of(jo), club, answer, starts_at=FIRST, answer="yes").text
    assert "is over or has moved" in page
    assert "coming:" not in page


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"day": "2027-01-14", "is_weekly": "False"}, "already passed"),
        ({"day": "2027-03-28", "time": "01:30"}, "clocks go forward"),
        ({"day": "9999-12-31"}, "next two years"),
        ({"day": "0001-01-01"}, "next two years"),
        ({"zone": "../../etc/passwd"}, "valid choice"),
        ({"note": "x" * 201}, "at most 200"),
    ],
)
def test_a_bad_night_gets_a_message(change, message, club, mina, client_of):
    assert message in press(client_of(mina), club, "nights/new/", **FORM | change).text
    assert not club.nights.exists()


def test_the_limit_spares_a_change(club, mina, client_of, monkeypatch):
    monkeypatch.setattr(nights, "MAX_NIGHTS", 1)
    night = night_of(club, mina)
    assert "Cancel it first" in press(client_of(mina), club, "nights/new/", **FORM).text
    assert "every week" in press(client_of(mina), club, f"nights/{night.pk}/", **FORM).text


def test_the_feed_is_right_by_its_own_time_zone_and_keeps_text_as_text(club, mina, jo, client):
    note = "Flat 2; bring dice, é\\ END:VEVENT"
    night_of(club, mina, is_weekly=True, note=note, day=date(2027, 3, 23))
    response = client.get(feed_of(club, jo))
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    calendar = Calendar.from_ical(response.content)
    [event], [zone] = calendar.events, calendar.timezones
    assert str(event["description"]).splitlines()[0] == note
    assert (event["summary"], event["rrule"]["freq"]) == ("Tuesday Club: Game night", ["WEEKLY"])
    first = event.start.replace(tzinfo=zone.to_tz(lookup_tzid=False))
    hours = [each.astimezone(UTC).hour for each in rrule(WEEKLY, first, count=33)]
    assert hours == [19, *[18] * 31, 19]  # Summer time is from 28 March to 31 October.


def test_the_feed_follows_changes_and_cancellations(club, mina, client_of, client):
    night = night_of(club, mina)

    def events():
        return Calendar.from_ical(client.get(feed_of(club, mina)).content).events

    [old] = events()
    press(client_of(mina), club, f"nights/{night.pk}/", **FORM | {"time": "20:00", "zone": "UTC"})
    [new] = events()
    assert (new["uid"], new["sequence"], new.start.hour) == (old["uid"], old["sequence"] + 1, 20)
    press(client_of(mina), club, f"nights/{night.pk}/cancel/")
    assert events() == []


def test_a_feed_closes_to_whoever_is_shut_out(club, otto, jo, moderator, client):
    feeds = [feed_of(club, user) for user in (otto, jo)]
    assert [client.get(each).status_code for each in feeds] == [200, 200]
    moderation.sanction(moderator, otto, "ban", "Enough.", None)
    members.leave(row(club, jo))
    assert [client.get(each).status_code for each in feeds] == [404, 404]
