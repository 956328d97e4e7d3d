"""The home page, and each game's rules."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.browser import former_users
from accounts.guests import current_user
from games.catalog import GAMES
from games.person import Person, told_apart
from games.rooms.services import listing
from games.rooms.services.practice import first_choices, last_choices
from games.screens.house_rules import HouseRules
from games.screens.presenters import examples_of
from games.shortcuts import game_or_404


def home(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    own = list(listing.rooms_of(user)) if user else []
    public = [room for room in listing.public_rooms(user, former_users(request)) if room not in own]
    table = next((room for room in own if room.in_play), own[0] if own else None)
    seats = table.seats.select_related("user", "bot_profile") if table else ()
    last = last_choices(user)
    context = {
        "games": [
            (game, last.get(key) or first_choices(game, user)) for key, game in GAMES.items()
        ],
        "again": next(iter(last.values()), None),
        "table": table,
        "seated": told_apart(map(Person.seated, seats)),
        "own_rooms": [room for room in own if room != table],
        "public_rooms": public,
    }
    return render(request, "pages/home.html", context)


def rules(request: HttpRequest, game: str) -> HttpResponse:
    explained, user = game_or_404(game), current_user(request)
    context = {
        "game": explained,
        "rules": HouseRules.of(explained, {}),
        "examples": examples_of(game),
        "choices": last_choices(user).get(game) or first_choices(explained, user),
    }
    return render(request, "pages/rules.html", context)
