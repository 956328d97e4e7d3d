"""Starts matches for the benchmark through the site's own services, and prints how to join them.

It runs in a process of its own, as the database that it fills is not its caller's.
"""

import json
import sys
from collections.abc import Callable, Mapping
from itertools import cycle, islice
from random import Random
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import Model
from django.forms import model_to_dict
from django.http import HttpRequest

from accounts.guests import create_guest
from accounts.models import SiteSwitches, User
from config.runtime.hooks import Hook
from games import clock
from games.bench import crowds
from games.bench.strains import PASSWORD
from games.catalog import GAMES
from games.engine.acts import Act
from games.engine.bots import EXPERT
from games.engine.game import AnyGame
from games.engine.moves import Move
from games.matches.services import log
from games.models import BotProfile, Match, Review
from games.models.match import new_slug
from games.rooms.services import membership, seats, starting
from games.rooms.services.entry import MAX_MEMBERS

SEATS = 4
LONGEST = {"rounds": 20}

# Prepares people, given with their sessions' keys, to be told something all at once. One feature
# answers with a "notice": the address to which the first of them posts to tell the rest.
BENCH_CROWD = Hook[Callable[[Mapping[User, str]], Mapping[str, str]]]("bench_crowd")


def _cookie(user: User) -> str:
    request = HttpRequest()
    request.session = SessionStore()
    login(request, user)
    request.session.save()
    return f"{settings.SESSION_COOKIE_NAME}={request.session.session_key}"


def _table(game: AnyGame, people: int = SEATS) -> dict[str, object]:
    host, *others = users = [create_guest(f"Player {number + 1}") for number in range(people)]
    room = membership.create(host, game)
    for number, user in enumerate(others, 1):
        membership.enter(room, user, sit=number < SEATS)
    seats.configure(room, host, game, LONGEST, timer=60)
    starting.start(room, host)
    return {"path": room.get_absolute_url(), "cookies": [_cookie(user) for user in users]}


def _against_experts(game: AnyGame) -> dict[str, object]:
    user = create_guest("Learner")
    room = starting.start_practice(user, game, SEATS - 1, EXPERT.title())
    return {"path": room.get_absolute_url(), "cookies": [_cookie(user)]}


def _played_out(user: User, game: AnyGame, options: dict[str, int]) -> Match:
    room, random = membership.create(user, game), Random(0)
    seats.configure(room, user, game, options)
    for _ in range(SEATS - 1):
        seats.add_bot(room, user)
    match = starting.start(room, user)
    table = log.load(match)
    while not table.over:
        if table.match.in_round:
            seat = next(iter(table.waiting_for), None)
            legal = (m for m in game.rules.legal_moves(table.match.state, seat) if m.do != "tap")
            table = table.play(random.choice(list(legal)), clock.now())
        else:
            table = table.play(Move(Act.DEAL), clock.now(), shuffle=log.fresh_shuffle())
        log.store(match.pk, table)
    match.refresh_from_db()
    return match


def _awaiting_review(game: AnyGame) -> dict[str, object]:
    """A long match whose review starts when its page is first opened."""
    user = create_guest("Pupil")
    match = _played_out(user, game, LONGEST)
    Review.objects.create(player=user.plays.get(), steps=LONGEST["rounds"])
    return {"path": match.get_absolute_url(), "cookies": [_cookie(user)]}


def _veteran(game: AnyGame, played: int) -> dict[str, object]:
    """Someone with many copies of one match."""
    match = _played_out(user := create_guest("Veteran"), game, {})
    parts: list[list[Any]] = [[*match.players.all()], [*match.rounds.all()], [*match.moves.all()]]
    for _ in range(played - 1):
        match.pk, match.slug = None, new_slug()
        match.save()
        for rows in parts:
            for row in rows:
                row.pk, row.match = None, match
            type(rows[0]).objects.bulk_create(rows)
    return {"cookies": [_cookie(user)]}


def _admin(game: AnyGame) -> dict[str, object]:
    """With the two forms, as a browser would send them back unchanged."""

    def form(row: Model) -> dict[str, object]:
        return {name: value for name, value in model_to_dict(row).items() if value is not None}

    user = User.objects.create_superuser(f"u{uuid4().hex[:12]}")
    switches, profile = SiteSwitches.current(), BotProfile.objects.filter(game_key=game.key)[0]
    return {"cookies": [_cookie(user)], "switches": form(switches), "profile": form(profile)}


def _crowd(people: int) -> dict[User, str]:
    """Each with their cookie."""
    users = (User.objects.create(username=f"u{uuid4().hex[:12]}") for _ in range(people))
    return {user: _cookie(user) for user in users}


def _audience(people: int) -> dict[str, object]:
    cookies = _crowd(people)
    sessions = {user: cookie.partition("=")[2] for user, cookie in cookies.items()}
    about: dict[str, object] = {"cookies": list(cookies.values())}
    for prepare in BENCH_CROWD:
        about |= prepare(sessions)
    return about


def _for_strain(name: str | None, crowd: int | None) -> list[dict[str, object]]:
    game = GAMES["boyo"]
    match name:
        case "sign-ins":
            names, password = [f"u{uuid4().hex[:12]}" for _ in range(30)], make_password(PASSWORD)
            return [
                {"name": User.objects.create(username=n, password=password).name} for n in names
            ]
        case "rooms" | "surge":
            return [{"cookies": [_cookie(create_guest("Visitor"))]} for _ in range(16)]
        case "chat":
            return [_table(game, people=MAX_MEMBERS)]
        case "admin":
            return [_admin(game)]
        case "clicks":
            return [_table(game) for _ in range(5)]
        case "download":
            return [_veteran(game, 5000)]
        case "idle-pages":
            return [{"cookies": list(_crowd(crowd or 2000).values())}]
        case "club-notice":
            return [_audience(crowd or 500)]
    if found := crowds.find(name):
        cookies = _crowd(crowd or found.people)
        return [{"cookies": list(cookies.values()), "paths": found.prepare(list(cookies))}]
    return []


@transaction.atomic
def seat_tables(
    busy: int, idle: int, experts: int, strain: str | None, crowd: int | None = None
) -> dict[str, object]:
    games = cycle(GAMES.values())
    return {
        "strain": _for_strain(strain, crowd),
        "busy": [_table(game) for game in islice(games, busy)],
        "idle": [_table(game) for game in islice(games, idle)],
        "experts": [_against_experts(game) for game in islice(games, experts)],
        "reviews": [_awaiting_review(game) for game in GAMES.values() if experts],
    }


def print_tables(wanted: str) -> None:
    json.dump(seat_tables(**json.loads(wanted)), sys.stdout)
