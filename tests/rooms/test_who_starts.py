import pytest

from games.rooms.services import membership, presence, seats, snapshot, starting
from tests.support.cast import lobby, play_out
from tests.support.pages import act


@pytest.fixture
def room(mina, otto, jo):
    """Otto is chosen. Left to chance, a test's match starts at seat 0."""
    room = lobby("boyo", mina, jo, otto, timer=30)
    seats.choose_starter(room, mina, room.seats.get(user=otto).pk)
    return room


def test_the_choice_outlasts_other_changes_but_not_the_match(room, client_of, mina, jo):
    host = client_of(mina)
    assert act(host, room, "settings", rounds=1, decks=1, timer=0).status_code == 204
    membership.leave(room, jo)
    assert starting.start(room, mina).first == 1
    assert act(host, room, "starter", seat=room.seats.last().pk).status_code == 409
    play_out(room)
    assert starting.start(room, mina).first == 0


def test_it_is_left_to_chance_once_that_person_has_stood_up(room, mina, otto):
    seats.stand(room, otto)
    seats.sit(room, otto)
    assert starting.start(room, mina).first == 0


def test_the_host_can_leave_it_to_chance_again(room, client_of, mina):
    act(client_of(mina), room, "starter", seat="")
    assert starting.start(room, mina).first == 0


def test_a_seat_that_is_not_at_this_table_changes_nothing(room, client_of, mina, jo):
    for seat in (lobby("boyo", jo).seats.get().pk, "Jo", 10**30):
        assert act(client_of(mina), room, "starter", seat=seat).status_code == 409
    assert starting.start(room, mina).first == 2


def test_a_rated_match_leaves_it_to_chance(room, client_of, clock, mina, otto, jo):
    membership.leave(room, jo)
    seats.configure(room, mina, room.game, {}, is_rated=True)
    assert snapshot.read(room.pk)[0].starter is None
    assert "to chance" in act(client_of(mina), room, "starter", seat=room.seats.last().pk).text
    presence.publish({(room.pk, user.pk): clock.now() for user in (mina, otto)})
    match = starting.start(room, mina)
    assert (match.is_rated, match.first) == (True, 0)
