"""Presses that arrive together, each on a thread and a connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from games.errors import Refused
from games.friends.models import FriendRequest, Friendship, Invitation
from games.friends.services import friendships, invitations, reunions
from games.models import Room
from tests.support.cast import lobby, play_out, table
from tests.support.friends import befriend
from tests.support.groups import guests

pytestmark = pytest.mark.usefixtures("transactional_db")


def together(*presses):
    start = Barrier(len(presses))

    def run(press):
        start.wait()
        try:
            with suppress(Refused):
                return press()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(presses)) as threads:
        return list(threads.map(run, presses))


def test_requests_that_cross(mina, otto):
    together(*2 * [partial(friendships.ask, mina, otto), partial(friendships.ask, otto, mina)])
    assert (Friendship.objects.count(), FriendRequest.objects.count()) == (2, 0)


def test_limits_on_requests_and_friends(mina, monkeypatch):
    monkeypatch.setattr(friendships, "MAX_OPEN_REQUESTS", 3)
    monkeypatch.setattr(friendships, "MAX_FRIENDS", 1)
    crowd = guests(6)
    together(*(partial(friendships.ask, mina, each) for each in crowd))
    assert FriendRequest.objects.count() == 3
    together(*(partial(friendships.accept, each, mina) for each in crowd))
    assert mina.friendships.count() == 1


def test_the_limit_of_a_room(mina, monkeypatch):
    monkeypatch.setattr(invitations, "MAX_INVITED", 2)
    befriend(mina, *(crowd := guests(5)))
    room = lobby("boyo", mina)
    together(*(partial(invitations.invite, Room(pk=room.pk), mina, each) for each in crowd))
    assert Invitation.objects.count() == 2


def test_opening_a_room(mina, otto, jo):
    play_out(room := table("boyo", mina, otto, jo, rounds=1))
    assert len(set(together(*4 * [partial(invitations.open_room_for, mina, otto)]))) == 1
    presses = (partial(reunions.play_again, room.match, each) for each in (mina, otto, jo))
    [again] = set(together(*presses))
    assert again.seats.count() == 3
