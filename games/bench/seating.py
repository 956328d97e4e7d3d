"""Starts matches for the benchmark through the site's own services, and prints how to join them.

It runs in a process of its own, as the database that it fills is not its caller's.
"""

import json
import sys
from itertools import cycle, islice
from random import Random

from django.conf import settings
from django.contrib.auth import login
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from accounts.guests import create_guest
from accounts.models import User
from games import clock
from games.catalog import GAMES
from games.engine.acts import Act
from games.engine.bots import EXPERT
from games.engine.game import AnyGame
from games.engine.moves import Move
from games.models import Review
from games.services import jobs
from games.services.play import log, matches
from games.services.rooms import membership, seats

SEATS = 4
LONGEST = {"rounds": 20}


def _cookie(user: User) -> str:
    request = HttpRequest()
    request.session = SessionStore()
    login(request, user)
    request.session.save()
    return f"{settings.SESSION_COOKIE_NAME}={request.session.session_key}"


def _table(game: AnyGame) -> dict[str, object]:
    host, *others = users = [create_guest(f"Player {number + 1}") for number in range(SEATS)]
    room = membership.create(host, game)
    for user in others:
        membership.enter(room, user, sit=True)
    seats.configure(room, host, game, LONGEST, timer=60)
    matches.start(room, host)
    return {"path": room.get_absolute_url(), "cookies": [_cookie(user) for user in users]}


def _against_experts(game: AnyGame) -> dict[str, object]:
    user = create_guest("Learner")
    room = matches.start_practice(user, game, SEATS - 1, EXPERT.title())
    return {"path": room.get_absolute_url(), "cookies": [_cookie(user)]}


def _awaiting_review(game: AnyGame) -> dict[str, object]:
    """A long match, played out at random, whose review starts when its page is first opened."""
    user, random = create_guest("Pupil"), Random(0)
    room = membership.create(user, game)
    seats.configure(room, user, game, LONGEST)
    for _ in range(SEATS - 1):
        seats.add_bot(room, user)
    match = matches.start(room, user)
    table = log.load(match)
    while not table.over:
        if table.match.in_round:
            seat = next(iter(table.waiting_for), None)
            legal = (m for m in game.rules.legal_moves(table.match.state, seat) if m.do != "tap")
            table = table.play(random.choice(list(legal)), clock.now())
        else:
            table = table.play(Move(Act.DEAL), clock.now(), shuffle=log.fresh_shuffle())
        log.store(match.pk, table)
    long_ago = timezone.now() - 2 * jobs.PRESUMED_DEAD
    Review.objects.create(
        player=user.plays.get(), steps=LONGEST["rounds"], touched_at=long_ago, is_running=False
    )
    return {"path": match.get_absolute_url(), "cookies": [_cookie(user)]}


@transaction.atomic
def seat_tables(busy: int, idle: int, experts: int) -> dict[str, object]:
    games = cycle(GAMES.values())
    return {
        "busy": [_table(game) for game in islice(games, busy)],
        "idle": [_table(game) for game in islice(games, idle)],
        "experts": [_against_experts(game) for game in islice(games, experts)],
        "reviews": [_awaiting_review(game) for game in GAMES.values() if experts],
    }


def print_tables(counts: str) -> None:
    json.dump(seat_tables(**json.loads(counts)), sys.stdout)
