"""The home page, and each game's rules."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.browser import former_users
from accounts.guests import current_user
from accounts.models import User
from games.catalog import GAMES
from games.history.services import plays
from games.history.summaries import Summary, summaries
from games.pages.tables import own_tables
from games.rooms.services import listing
from games.rooms.services.practice import first_choices, last_choices
from games.screens.house_rules import HouseRules
from games.screens.presenters import examples_of
from games.shortcuts import game_or_404


def home(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    own = list(listing.rooms_of(user)) if user else []
    listed = [room for room in own if not (room.is_slow and room.in_play)]  # Those have a slot.
    public = [room for room in listing.public_rooms(user, former_users(request)) if room not in own]
    last, result = last_choices(user), user and _last_result(user)
    context = {
        "games": [
            (game, last.get(key) or first_choices(game, user)) for key, game in GAMES.items()
        ],
        "again": next(iter(last.values()), None),
        "tables": user and own_tables(user, listed),
        "own_rooms": own,
        "public_rooms": public,
        "result": result,
    }
    is_back = bool(own or last or result)
    return render(request, "pages/home/back.html" if is_back else "pages/home/new.html", context)


def _last_result(user: User) -> Summary | None:
    placed = plays.plays_of(user).filter(match__game_key__in=GAMES).exclude(place=None)
    return next(iter(summaries(plays.with_tables(placed)[:1])), None)


def rules(request: HttpRequest, game: str) -> HttpResponse:
    explained, user = game_or_404(game), current_user(request)
    context = {
        "game": explained,
        "rules": HouseRules.of(explained, {}),
        "examples": examples_of(game),
        "choices": last_choices(user).get(game) or first_choices(explained, user),
    }
    return render(request, "pages/rules.html", context)
