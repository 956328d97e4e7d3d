"""What the home page and the list of clubs say of a person's clubs."""

from datetime import date

from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext

from games.clubs.services import clubs, nights, overview, tables
from games.models import Room
from tests.support.groups import club_of, club_table, night_of, row


def cards(user, shown=()):
    context = {"user": user, "own_rooms": shown}
    return render_to_string("clubs/slots/home_groups.html", context)


def opened(club, host):
    return tables.open_table(row(club, host), host)


def test_a_club_with_nothing_waiting_has_no_card(club, mina, client_of):
    assert club.name not in client_of(mina).get("/").text


def test_an_open_table_is_offered_with_its_faces(club, mina, otto, client_of):
    room = opened(club, otto)
    page = client_of(mina).get("/").text
    assert f'name="code" value="{room.code}">Join<' in page
    assert 'aria-label="Otto"' in page


def test_a_table_in_play_can_be_watched(club, mina, otto, jo, client_of):
    room = club_table(club, otto, jo)
    assert f'value="{room.code}">Watch<' in client_of(mina).get("/").text


def test_tables_that_are_shown_already_or_locked_or_deserted_are_left_out(club, mina, otto, jo):
    own, locked, deserted = opened(club, mina), opened(club, otto), opened(club, jo)
    Room.objects.filter(pk=locked.pk).update(is_locked=True)
    deserted.seats.all().delete()
    assert [each.room for each in overview.waiting_for(mina, []).tables] == [own]
    assert overview.waiting_for(mina, [own]).tables == []


def test_outsiders_are_offered_nothing(mina, otto):
    opened(club := club_of(mina), mina)
    night_of(club, mina)
    assert not cards(otto).strip()


def test_the_next_night_says_whether_you_have_answered_for_that_week(club, mina, otto, clock):
    night_of(club, mina, name="Later", day=date(2027, 3, 1))
    night = night_of(club, mina, is_weekly=True)
    nights.answer(row(club, mina), night.pk, night.moment_on(night.day), is_coming=True)
    assert "You’re coming." in cards(mina)
    assert "Later" not in cards(mina)
    assert "Can you come?" in cards(otto)
    clock.advance(7 * 24 * 3600)
    assert "Can you come?" in cards(mina)


def test_a_closed_club_has_no_next_night(club, mina):
    night_of(club, mina)
    clubs.close(row(club, mina))
    assert not cards(mina).strip()
    assert overview.summaries(mina)[0].next_night is None


def test_the_list_has_members_tables_and_the_next_night(club, mina, otto, client_of):
    opened(club, otto), opened(club, mina), night_of(club, mina)
    page = client_of(mina).get("/clubs/").text
    for words in ("3 members", "2 open tables", "Tuesday 19 January 2027"):
        assert words in page


def test_more_clubs_cost_no_more_queries_or_cards(mina, otto, client_of):
    you = client_of(mina)

    def add_two_and_count():
        for _ in range(2):
            opened(club := club_of(otto, mina), otto)
            night_of(club, otto)
        you.get("/")
        with CaptureQueriesContext(connection) as made:
            home, _ = you.get("/"), you.get("/clubs/")
        return len(made), home.text.count("Tuesday Club")

    few = add_two_and_count()
    assert add_two_and_count() == few
    assert few[1] == 4
