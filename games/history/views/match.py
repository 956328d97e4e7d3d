"""The page of a match that is over."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from config.runtime.origin import public_origin_of
from games.coach.views.coaching import coach_context
from games.matches.shortcuts import explains_dead_links, replay_or_refuse
from games.models import Room
from games.models.choices import PARTICIPATION
from games.screens.board import Names
from games.screens.outcome import reason_for
from games.screens.timeline import Timeline


@never_cache
@explains_dead_links
def summary(request: HttpRequest, key: str) -> HttpResponse:
    found = replay_or_refuse(request, key)
    end, match = found.end, found.match
    outcome = found.outcome
    rows: list[dict[str, Any]] = [
        {
            "seat": seat,
            "person": person,
            "scores": [row[seat] for row in end.scores],
            "total": end.totals[seat],
            "place": outcome.place(seat),
            "participation": PARTICIPATION.get(outcome.participation[seat]),
            "change": match and found.players[seat].rating_change,
        }
        for seat, person in enumerate(found.people)
    ]
    shared = match and found.own and match.share_key
    own_seat = found.own.seat if found.own else None
    context = {
        "replay": found,
        "game": end.game,
        "outcome": outcome,
        "reason": reason_for(outcome),
        "rows": sorted(rows, key=lambda row: row["place"] or 0),
        "timeline": Timeline(found.lead(None), Names(found.names, own_seat), own_seat),
        "room": found.own
        and match
        and Room.objects.filter(
            matches=match, members__user=found.own.user, is_closed=False
        ).first(),
        "share_link": shared and public_origin_of(request) + reverse("match", args=[shared]),
    }
    return render(request, "history/match.html", context | coach_context(found))
