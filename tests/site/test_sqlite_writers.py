"""Writers wait their turn, and so never find the database locked."""

from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from accounts.guests import create_guest
from games.catalog import GAMES
from games.models import Room
from games.rooms.services import membership


def test_sixteen_people_open_and_leave_rooms_at_once(transactional_db):
    def come_and_go(number):
        try:
            user = create_guest(f"Guest {number}")
            for _ in range(3):
                membership.leave(membership.create(user, GAMES["boyo"]), user)
        finally:
            connection.close()

    with ThreadPoolExecutor(16) as threads:
        list(threads.map(come_and_go, range(16)))
    assert Room.objects.filter(is_closed=True).count() == 48
