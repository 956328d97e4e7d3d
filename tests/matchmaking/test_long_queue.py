"""What the queue costs when many are in it. On SQLite, each write keeps every table waiting."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games import capacity
from games.catalog import GAMES
from games.matchmaking.models import PLACE, Call, Ticket
from games.matchmaking.services import calls, crowd, groups, tickets, watches
from games.models import Room
from games.rooms.services import presence


@pytest.fixture
def waiting(db, clock):
    """People who have joined, and whom nothing has called yet."""

    def add(how_many):
        first = User.objects.count()
        users = User.objects.bulk_create(User(username=f"u{first + n}") for n in range(how_many))
        Ticket.objects.bulk_create(Ticket(user=each, game_keys=list(GAMES)) for each in users)
        presence.publish({(PLACE, each.pk): clock.now() + 600 for each in users})
        return users

    return add


@contextmanager
def only_reading():
    with CaptureQueriesContext(connection) as made:
        yield
    assert {each["sql"].split()[0] for each in made} == {"SELECT"}


def test_asking_and_an_idle_look_take_no_lock(waiting, client_of):
    client = client_of(waiting(9)[0])
    tickets.move_on()
    with only_reading():
        assert "A game of" in client.post("/find/poll/").text
        tickets.move_on()


def test_joining_asking_and_confirming_cost_the_same_however_many_are_called(waiting, client_of):
    def queries(others):
        waiting(others)
        while Ticket.objects.filter(call=None).exists():
            tickets.move_on()
        waiting(3)
        client = client_of(user := User.objects.create(username=f"last{others}"))
        with CaptureQueriesContext(connection) as made:
            client.post("/find/")
            client.post("/find/poll/")
            client.post(f"/find/accept/{Ticket.objects.get(user=user).call_id}/")
        assert Ticket.objects.get(user=user).has_accepted
        return len(made)

    assert queries(4) == queries(80)


def test_a_long_queue_is_called_a_few_tables_at_a_time_and_in_order(waiting, mina):
    people = waiting(100)
    tickets.join(mina, GAMES, [])
    assert not Call.objects.exists()
    tickets.move_on()
    called = Ticket.objects.exclude(call=None).order_by("pk")
    assert [each.user for each in called] == people[: calls.MOST_AT_ONCE * groups.FULL_TABLE]


def test_finding_a_group_stops_at_the_first_full_table(waiting, clock, monkeypatch):
    waiting(100)
    tried, table_of = [], groups.Blocks.table_of
    monkeypatch.setattr(groups.Blocks, "table_of", lambda *args: tried.append(1) or table_of(*args))
    assert len(list(groups.due(list(Ticket.objects.order_by("pk")), Ticket().joined_at))) == 25
    assert len(tried) == 25 * len(GAMES)


@pytest.mark.parametrize("change", ["leaves", "picks another game", "is called"])
def test_a_group_that_changed_after_it_was_read_is_not_called(change, waiting, monkeypatch):
    first, due = waiting(4)[0], groups.due

    def changing_meanwhile(*args):
        group, own = next(due(*args)), Ticket.objects.filter(user=first)
        if change == "leaves":
            own.delete()
        elif change == "is called":
            own.update(call=Call.objects.create(game_key="boyo", expires_at=own.get().joined_at))
        else:
            own.update(game_keys=[key for key in GAMES if key != group.game.key])
        yield group

    monkeypatch.setattr(groups, "due", changing_meanwhile)
    calls.make_due()
    assert not Ticket.objects.exclude(user=first).exclude(call=None).exists()


def test_those_who_confirm_are_seated_though_the_site_has_filled(waiting, monkeypatch):
    people = waiting(4)
    tickets.move_on()
    monkeypatch.setattr(capacity, "is_full", lambda: True)
    for each in people:
        tickets.accept(each, Call.objects.get().pk)
    assert Room.objects.get().members.count() == 4


def test_a_full_site_waits_a_minute_longer_for_answers_that_it_is_slow_to_hear(
    waiting, clock, monkeypatch
):
    *slow, _silent = waiting(4)
    tickets.move_on()
    monkeypatch.setattr(capacity, "is_full", lambda: True)
    clock.advance(79)
    for each in slow:
        tickets.move_on()
        tickets.accept(each, Call.objects.get().pk)
    clock.advance(1)
    tickets.move_on()
    assert {each.user for each in Room.objects.get().members.exclude(user=None)} == set(slow)


def test_a_full_site_keeps_a_place_a_minute_longer_for_a_page_that_has_yet_to_load(
    mina, client_of, clock, monkeypatch
):
    monkeypatch.setattr(capacity, "is_full", lambda: True)
    client_of(mina).post("/find/")
    clock.advance(74)
    tickets.move_on()
    assert "nobody is called until" in client_of(mina).get("/find/").text
    clock.advance(2)
    tickets.move_on()
    assert not Ticket.objects.exists()


def test_a_full_site_takes_people_into_the_queue_until_that_is_very_long(
    mina, otto, client_of, monkeypatch
):
    monkeypatch.setattr(capacity, "is_full", lambda: True)
    monkeypatch.setattr(tickets, "MOST_WAITING", 1)
    assert "nobody is called until" in client_of(mina).post("/find/", follow=True).text
    assert "no new match can start" in client_of(otto).post("/find/").text
    assert Ticket.objects.get().user == mina


def changed_by(act, people):
    ids = {each.pk for each in people}
    before = watches.QUEUE.stamps(ids)
    act()
    return sum(stamp != before[pk] for pk, stamp in watches.QUEUE.stamps(ids).items())


def test_an_arrival_is_news_only_to_those_who_wait_in_a_short_queue(waiting):
    people = waiting(6)
    tickets.move_on()
    assert changed_by(lambda: waiting(1), people) == 2
    people += waiting(crowd.LONG_QUEUE)
    assert changed_by(lambda: waiting(1), people) == 0


def test_the_pages_of_a_long_queue_take_turns_to_catch_up(waiting, clock):
    people = waiting(2 * watches.REFRESH_SECONDS)
    assert changed_by(lambda: clock.advance(1), people) == 2
    assert changed_by(lambda: clock.advance(watches.REFRESH_SECONDS), people) == len(people)
