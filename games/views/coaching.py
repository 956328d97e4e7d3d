"""Help from the bots: a hint during practice, and a review afterwards."""

import json

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.decorators import SignedInRequest
from games.models import Room
from games.screens.advice import word_hint
from games.screens.ui import presenter_of
from games.services import jobs
from games.services.person import Person, told_apart
from games.services.play import bots
from games.views.common import plain, room_action
from games.views.replays import coach_context, replay_or_refuse


@room_action
def hint(request: SignedInRequest, room: Room) -> HttpResponse:
    """The words are shown as a toast, and the header has the page point at the controls."""
    why, number = bots.hint(room, request.user)
    assert room.match
    key = room.match.game_key
    people = told_apart(map(Person.playing, room.match.players.select_related("user")))
    response = plain(word_hint(key, why, [person.in_sentence for person in people]))
    if why and why.better:
        pointed = {"controls": presenter_of(key).controls_for(why.better), "seen": number}
        response["HX-Trigger"] = json.dumps({"table:hint": pointed})
    return response


@never_cache
def review(request: HttpRequest, key: str) -> HttpResponse:
    """A POST asks for the review. A GET gives its panel, which the page polls until it is done."""
    found = replay_or_refuse(request, key)
    if found.own is None:
        raise PermissionDenied(_("The coach reviews only your own matches."))
    if request.method == "POST":
        jobs.start_review(found.own)
        return redirect(reverse("match", args=[key], fragment="coach"))
    return render(request, "games/history/coach.html", {"replay": found, **coach_context(found)})
