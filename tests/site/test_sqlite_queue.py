"""Writers wait their turn in the process, and so never find the database locked."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, connection, transaction

from accounts.guests import create_guest
from accounts.models import User
from config.runtime.sqlite import base
from games.catalog import GAMES
from games.models import Room
from games.rooms.services import membership


def on_threads(work, count):
    def impatiently(number):
        try:
            connection.cursor().execute("PRAGMA busy_timeout = 20")
            return work(number)
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as threads:
        return list(threads.map(impatiently, range(count)))


def test_sixteen_people_open_and_leave_rooms_at_once(transactional_db):
    def come_and_go(number):
        user = create_guest(f"Guest {number}")
        for _ in range(3):
            membership.leave(membership.create(user, GAMES["boyo"]), user)

    on_threads(come_and_go, 16)
    assert Room.objects.filter(is_closed=True).count() == 48


@pytest.mark.parametrize("in_transaction", [True, False])
def test_a_write_that_fails_gives_up_its_turn(in_transaction, transactional_db, mina):
    create = transaction.atomic(User.objects.create) if in_transaction else User.objects.create
    with pytest.raises(IntegrityError):
        create(username="Mina")
    with ThreadPoolExecutor() as elsewhere:
        writing = elsewhere.submit(on_threads, lambda _: create_guest("Jo"), 1)
        [guest] = writing.result(timeout=base.PATIENCE_SECONDS / 2)
    assert guest.name == "Jo"
