"""Help from the bots: a hint during practice, and a review afterwards."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.decorators import SignedInRequest
from games.models import Room
from games.screens.advice import word_hint
from games.services import jobs
from games.services.person import Person, told_apart
from games.services.play import bots
from games.views.common import plain, room_action
from games.views.replays import coach_context, replay_or_refuse


@room_action
def hint(request: SignedInRequest, room: Room) -> HttpResponse:
    move = bots.hint(room, request.user)
    assert room.match
    people = told_apart(map(Person.playing, room.match.players.select_related("user")))
    return plain(word_hint(room.match.game_key, move, [person.in_sentence for person in people]))


@never_cache
def review(request: HttpRequest, key: str) -> HttpResponse:
    """A POST asks for the review. A GET gives its panel, which the page polls until it is done."""
    found = replay_or_refuse(request, key)
    if found.own is None:
        raise PermissionDenied(_("The coach reviews only your own matches."))
    if request.method == "POST":
        jobs.start_review(found.own)
        return redirect("match", key)
    return render(request, "games/history/coach.html", {"replay": found, **coach_context(found)})
