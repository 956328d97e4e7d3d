"""A round is dealt one table to a transaction, and anything may happen between two."""

import pytest
from django.db import connection

from games.errors import Refused
from games.models import Room
from games.tournaments.models import Entrant, Seat
from games.tournaments.receivers import inherit_from_guest
from games.tournaments.services import entrants, rounds, tables
from tests.support.groups import finish_round, guests, next_round, rooms, tournament_of
from tests.tournaments.test_rounds import poll


@pytest.fixture
def cup(mina):
    return tournament_of(mina, guests(12))


@pytest.fixture
def killed_after_one_step(monkeypatch):
    def start(tournament):
        with monkeypatch.context() as patch:
            patch.setattr(rounds, "deal_rest", lambda tournament: None)
            rounds.start_next(tournament, tournament.round)
        return [Entrant.objects.get(pk=pk).user for pk in tournament.undealt[0]]

    return start


def test_each_step_is_a_transaction_of_its_own(cup, monkeypatch):
    transactions, deal = set(), tables.deal

    def noting(*args):
        transactions.add(connection.savepoint_ids[0])  # The test itself holds the real one.
        deal(*args)

    monkeypatch.setattr(tables, "deal", noting)
    rounds.start_next(cup, 0)
    assert (len(transactions), [each.number for each in cup.tables.all()]) == (3, [1, 2, 3])


def test_a_half_dealt_round_is_finished_once_and_is_not_taken_for_over(cup, killed_after_one_step):
    killed_after_one_step(cup)
    rounds.void_table(cup, cup.tables.get().pk)
    with pytest.raises(Refused, match="still playing"):
        rounds.start_next(cup, 1)
    [one], [other] = rounds.due(), rounds.due()
    rounds.advance(one)
    rounds.deal_rest(other)
    assert (other.round, other.break_ends_at, other.undealt) == (1, None, None)
    assert (Seat.objects.count(), Entrant.objects.filter(seats=None).exists()) == (12, False)


def test_a_page_that_asks_or_opens_meanwhile_is_still_led_to_its_table(
    cup, killed_after_one_step, client_of
):
    client = client_of(late := killed_after_one_step(cup)[0])
    shown = client.get(cup.get_absolute_url())
    assert "Retry-After" in poll(client, cup, shown)
    rounds.advance_due()
    assert poll(client, cup, shown)["HX-Redirect"] == tables.room_of(cup, late).get_absolute_url()


def test_whoever_leaves_meanwhile_gets_no_seat(cup, killed_after_one_step):
    for user in killed_after_one_step(cup):
        entrants.leave(cup, user)
    rounds.advance_due()
    assert [(each.number, each.seats.count()) for each in cup.tables.all()] == [(1, 4), (2, 4)]


def test_a_guest_who_signs_in_to_another_entrant_meanwhile_gets_no_second_seat(
    mina, killed_after_one_step
):
    cup = tournament_of(mina, guests(8), round_count=3)
    for after in range(2):
        rounds.start_next(cup, after)
        finish_round(cup, dealt=False)
    account = killed_after_one_step(cup)[0]
    guest = cup.tables.get(round=3).seats.first().entrant
    guest.seats.filter(table__round__lt=3).delete()  # As a latecomer.
    inherit_from_guest(guest=guest.user, user=account)
    rounds.advance_due()
    assert Seat.objects.filter(table__round=3, entrant__user=account).count() == 1


def test_ending_it_meanwhile_deals_no_more(cup, killed_after_one_step):
    killed_after_one_step(cup)
    [stale] = rounds.due()
    rounds.end(cup)
    rounds.deal_rest(stale)
    assert (cup.tables.count(), rooms(cup)) == (1, [])


def test_the_last_rounds_rooms_close_once_everyone_has_a_new_one(cup, clock, killed_after_one_step):
    rounds.start_next(cup, 0)
    finish_round(cup, dealt=False)
    killed_after_one_step(cup)
    assert not Room.objects.filter(is_closed=True).exists()
    next_round(cup, clock)
    assert list(Room.objects.filter(is_closed=False).order_by("pk")) == rooms(cup)
