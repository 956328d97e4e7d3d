"""Starts matches for the benchmark through the site's own services, and prints how to join them.

It runs in a process of its own, as the database that it fills is not its caller's.
"""

import json
import sys
from itertools import cycle, islice

from django.conf import settings
from django.contrib.auth import login
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.http import HttpRequest

from accounts.guests import create_guest
from accounts.models import User
from games.catalog import GAMES
from games.engine.game import AnyGame
from games.services import matches, rooms, seats

SEATS = 4
LONGEST = {"rounds": 20}


def _cookie(user: User) -> str:
    request = HttpRequest()
    request.session = SessionStore()
    login(request, user)
    request.session.save()
    return f"{settings.SESSION_COOKIE_NAME}={request.session.session_key}"


def _table(game: AnyGame, people: int) -> dict[str, object]:
    host, *others = users = [create_guest(f"Player {number + 1}") for number in range(people)]
    room = rooms.create(host, game)
    for user in others:
        rooms.enter(room, user, sit=True)
    seats.configure(room, host, game, LONGEST, timer=60)
    matches.start(room, host)
    return {"path": room.get_absolute_url(), "cookies": [_cookie(user) for user in users]}


@transaction.atomic
def seat_tables(busy: int, idle: int) -> dict[str, object]:
    games = cycle(GAMES.values())
    return {
        "busy": [_table(game, SEATS) for game in islice(games, busy)],
        "idle": [_table(game, SEATS) for game in islice(games, idle)],
    }


def print_tables(counts: str) -> None:
    json.dump(seat_tables(**json.loads(counts)), sys.stdout)
