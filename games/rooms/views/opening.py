"""Opening a room, for friends or for bots."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.guests import current_user
from games.catalog import GAMES
from games.engine.game import AnyGame
from games.models import Room
from games.rooms.forms import OnlineRoomForm, PracticeForm, RulesForm
from games.rooms.services import last_rules, membership, seats, starting
from games.rooms.services.practice import last_choices, options_to_offer
from games.screens.house_rules import HouseRules
from games.shortcuts import cleaned, refusal_shown_on


def practice(request: HttpRequest) -> HttpResponse:
    last, asked = last_choices(current_user(request)), request.GET.get("game")
    choices = last.get(asked) if asked else next(iter(last.values()), None)
    form = PracticeForm(request, choices.fields if choices else {})
    if form.is_valid():
        with refusal_shown_on(form):
            return redirect(_start_practice(request, form))
    chosen = form["game"].value()

    def offered(game: AnyGame) -> HouseRules:
        """Those that were just sent, or that the link names, or else the last that were chosen."""
        sent = RulesForm(game, request.POST or request.GET)
        if game.key == chosen and sent.is_valid() and (sent.preset or sent.singles):
            return HouseRules.of(game, sent.options)
        return HouseRules.of(
            game, options_to_offer(current_user(request), game, last.get(game.key))
        )

    is_quick = "nickname" in form.fields and "bots" in request.GET
    context = {
        "form": form,
        "games": GAMES.values(),
        "title": _("Play vs Bots"),
        "action": _("Deal the cards"),
        "offered_rules": list(map(offered, GAMES.values())),
        "chosen_game": chosen,
    }
    return render(request, "rooms/quick_start.html" if is_quick else "rooms/set_up.html", context)


def _start_practice(request: HttpRequest, form: PracticeForm) -> Room:
    user, data = form.player(), form.cleaned_data
    rules = RulesForm(data["game"], request.POST)
    cleaned(rules)
    return starting.start_practice(
        user,
        data["game"],
        data["bots"],
        data["profile"],
        rules.options,
        speed=data["speed"] or Room.Speed.NORMAL,
        shows_seen=data["shows_seen"],
    )


def new_room(request: HttpRequest) -> HttpResponse:
    form = OnlineRoomForm(request, initial=request.GET.dict())
    if form.is_valid():
        with refusal_shown_on(form):
            user, game = form.player(), form.cleaned_data["game"]
            room = membership.create(user, game, options_by_game=last_rules.of(user))
            if timer := form.cleaned_data.get("timer"):
                seats.configure(room, user, game, {}, timer=timer)
            return redirect(room)
    words = {"title": _("Create Online Room"), "action": _("Create room")}
    return render(request, "rooms/set_up.html", {"form": form, "games": GAMES.values(), **words})
