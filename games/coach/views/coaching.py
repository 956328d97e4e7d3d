"""Help from the bots: a hint during practice, and a review afterwards."""

import json
from functools import partial
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.decorators import SignedInRequest
from games.coach.screens.advice import topics, word_credit, word_hint, word_method, word_remark
from games.coach.services import hints, peers, reviews
from games.coach.services.reviews import Findings
from games.matches.services.replays import Replay
from games.matches.shortcuts import replay_or_refuse
from games.models import Room
from games.person import Person, told_apart
from games.rooms.views.common import room_action
from games.screens.presenters import presenter_of
from games.shortcuts import plain


@room_action
def hint(request: SignedInRequest, room: Room) -> HttpResponse:
    """Answer with the hint's text, and a header that names the controls to highlight."""
    move, reason, number = hints.hint(room, request.user)
    assert room.match
    key = room.match.game_key
    people = told_apart(map(Person.playing, room.match.players.select_related("user")))
    response = plain(word_hint(key, move, reason, [person.in_sentence for person in people]))
    if move:
        pointed = {"controls": presenter_of(key).controls_for(move), "seen": number}
        response["HX-Trigger"] = json.dumps({"table:hint": pointed})
    return response


@never_cache
def review(request: HttpRequest, key: str) -> HttpResponse:
    """A POST asks for the review. A GET gives its panel, which the page polls until it is done."""
    found = replay_or_refuse(request, key)
    if found.own is None:
        raise PermissionDenied(_("The coach reviews only your own matches."))
    if request.method == "POST":
        reviews.start_review(found.own)
        return redirect(reverse("match", args=[key], fragment="coach"))
    return render(request, "coach/review.html", {"replay": found, **coach_context(found)})


MOST_FAULTS = 5
MOST_CREDITS = 3


def coach_context(found: Replay) -> dict[str, Any]:
    review = reviews.review_of(found.own) if found.own else None
    results = review.results if review and review.is_done else []
    findings, key = Findings.of(results), found.game.key
    faults = (word_remark(key, each, found.names) for each in findings.faults)
    merits = (word_credit(key, each, found.names) for each in findings.credits)
    is_outdated = review is not None and review.is_outdated
    # An earlier coach marked in another way than the one that measured the opponents.
    accuracy = None if is_outdated else findings.accuracy
    return {
        "review": review,
        "is_failing": review and reviews.is_failing(review),
        "faults": topics(key, faults, MOST_FAULTS),
        "credits": topics(key, merits, MOST_CREDITS),
        "accuracy": findings.accuracy,
        # Called by the template, so that a replay's steps make no query for it.
        "peers": accuracy is not None and partial(peers.beside, found.game, accuracy),
        "own_face": found.people[found.own.seat].face if found.own else "",
        "method": word_method(key),
        "is_outdated": is_outdated,
    }
