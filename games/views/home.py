"""The ways into a game."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.forms import PlayerForm
from accounts.guests import current_user
from accounts.models import User
from games.catalog import GAMES
from games.engine.game import AnyGame
from games.forms import NewRoomForm, PracticeForm, RulesForm
from games.models import Room
from games.screens.house_rules import HouseRules
from games.screens.presenters import EXAMPLES
from games.services.errors import Refused
from games.services.person import Person, told_apart
from games.services.play import matches
from games.services.play.practice import first_choices, last_choices
from games.services.rooms import last_rules, membership
from games.views.common import cleaned, game_or_404


def home(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    own = list(membership.rooms_of(user)) if user else []
    public = [room for room in membership.public_rooms(user) if room not in own]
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
        "examples": EXAMPLES[game](),
        "choices": last_choices(user).get(game) or first_choices(explained, user),
    }
    return render(request, "games/rules.html", context)


def practice(request: HttpRequest) -> HttpResponse:
    last = last_choices(current_user(request))
    choices = last.get(request.GET.get("game", next(iter(last), "")))
    form = PracticeForm(request, choices.fields if choices else {})

    def start(user: User) -> Room:
        data = form.cleaned_data
        game, rules = data["game"], RulesForm(data["game"], request.POST)
        if game.house_rules:  # Another game's page still holds the choices made for this one.
            cleaned(rules)
        options = rules.options if game.house_rules else {}
        return matches.start_practice(user, game, data["bots"], data["profile"], options)

    offered = [_offered_rules(request, game) for game in GAMES.values() if game.house_rules]
    return _set_up(
        request,
        form,
        start,
        title=_("Play vs Bots"),
        action=_("Deal the cards"),
        offered_rules=offered,
    )


def _offered_rules(request: HttpRequest, game: AnyGame) -> HouseRules:
    """Those that were just sent, or that the link names, or else the last that were chosen."""
    form = RulesForm(game, request.POST or request.GET)
    if form.is_valid() and (form.preset or form.singles):
        return HouseRules.of(game, form.options)
    return HouseRules.of(game, last_rules.of(current_user(request)).get(game.key, {}))


def new_room(request: HttpRequest) -> HttpResponse:
    form = NewRoomForm(request, initial=request.GET.dict())

    def create(user: User) -> Room:
        return membership.create(
            user, form.cleaned_data["game"], options_by_game=last_rules.of(user)
        )

    return _set_up(request, form, create, title=_("Create Online Room"), action=_("Create room"))


def learn(request: HttpRequest, game: str) -> HttpResponse:
    taught = game_or_404(game)
    return _set_up(
        request,
        PlayerForm(request),
        lambda user: matches.start_lesson(user, taught),
        title=_("Learn %(game)s") % {"game": taught.name},
        lead=_("One guided round against bots. It takes about two minutes, and you can skip it."),
        action=_("Start the lesson"),
    )


def _set_up(
    request: HttpRequest, form: PlayerForm, open_room: Callable[[User], Room], **context: object
) -> HttpResponse:
    if form.is_valid():
        try:
            return redirect(open_room(form.player()))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "games/set_up.html", {"form": form, "games": GAMES.values(), **context})
