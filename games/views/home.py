"""The ways into a game."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.browser import former_users
from accounts.forms import PlayerForm
from accounts.guests import current_user
from accounts.models import User
from games.catalog import GAMES
from games.engine.game import AnyGame
from games.forms import NewRoomForm, PracticeForm, RulesForm
from games.models import Room
from games.screens.house_rules import HouseRules
from games.screens.ui import examples_of
from games.services.person import Person, told_apart
from games.services.play import matches
from games.services.play.practice import first_choices, last_choices, options_to_offer
from games.services.rooms import last_rules, listing, membership
from games.views.common import cleaned, game_or_404, refusal_shown_on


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
    return render(request, "games/home.html", context)


def rules(request: HttpRequest, game: str) -> HttpResponse:
    explained, user = game_or_404(game), current_user(request)
    context = {
        "game": explained,
        "rules": HouseRules.of(explained, {}),
        "examples": examples_of(game),
        "choices": last_choices(user).get(game) or first_choices(explained, user),
    }
    return render(request, "games/rules.html", context)


def practice(request: HttpRequest) -> HttpResponse:
    last, asked = last_choices(current_user(request)), request.GET.get("game")
    choices = last.get(asked) if asked else next(iter(last.values()), None)
    form = PracticeForm(request, choices.fields if choices else {})
    chosen = form["game"].value()

    def start(user: User) -> Room:
        data = form.cleaned_data
        rules = RulesForm(data["game"], request.POST)
        cleaned(rules)
        return matches.start_practice(
            user,
            data["game"],
            data["bots"],
            data["profile"],
            rules.options,
            speed=data["speed"] or Room.Speed.NORMAL,
            shows_seen=data["shows_seen"],
        )

    def offered(game: AnyGame) -> HouseRules:
        """Those that were just sent, or that the link names, or else the last that were chosen."""
        sent = RulesForm(game, request.POST or request.GET)
        if game.key == chosen and sent.is_valid() and (sent.preset or sent.singles):
            return HouseRules.of(game, sent.options)
        return HouseRules.of(
            game, options_to_offer(current_user(request), game, last.get(game.key))
        )

    is_quick = "nickname" in form.fields and "bots" in request.GET
    return _set_up(
        request,
        form,
        start,
        "games/quick_start.html" if is_quick else "games/set_up.html",
        title=_("Play vs Bots"),
        action=_("Deal the cards"),
        offered_rules=list(map(offered, GAMES.values())),
        chosen_game=chosen,
    )


def new_room(request: HttpRequest) -> HttpResponse:
    form = NewRoomForm(request, initial=request.GET.dict())

    def create(user: User) -> Room:
        return membership.create(
            user, form.cleaned_data["game"], options_by_game=last_rules.of(user)
        )

    return _set_up(request, form, create, title=_("Create Online Room"), action=_("Create room"))


def _set_up(
    request: HttpRequest,
    form: PlayerForm,
    open_room: Callable[[User], Room],
    template: str = "games/set_up.html",
    **context: object,
) -> HttpResponse:
    if form.is_valid():
        with refusal_shown_on(form):
            return redirect(open_room(form.player()))
    return render(request, template, {"form": form, "games": GAMES.values(), **context})
