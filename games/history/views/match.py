"""The page of a match that is over, and the recap of it that its room shows."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts.guests import current_user
from config.runtime.origin import public_origin_of
from games.coach.views.coaching import coach_context
from games.matches.services import log
from games.matches.services.replays import Replay
from games.matches.shortcuts import explains_dead_links, replay_or_refuse
from games.models import Room
from games.models.choices import PARTICIPATION
from games.rooms.services import after_match
from games.screens.board import Names
from games.screens.outcome import reason_for, why_closed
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
        "reason": reason_for(outcome) or _why_closed(found),
        "rows": sorted(rows, key=lambda row: row["place"] or 0),
        "timeline": Timeline(found.lead(None), Names(found.names, own_seat), own_seat),
        "room": _open_room(found),
        "share_link": shared and public_origin_of(request) + reverse("match", args=[shared]),
    }
    return render(request, "history/match.html", context | coach_context(found))


def _why_closed(found: Replay) -> str:
    match = found.match
    if match is None or not match.is_slow or found.end.finished:  # Then the log needn't be read.
        return ""
    return why_closed(log.load(match), {each.seat for each in found.players if each.is_outside_bot})


def _open_room(found: Replay) -> Room | None:
    """The room that the match was played in, if the viewer is a player who is still in it."""
    if found.own is None:
        return None
    rooms = Room.objects.filter(matches=found.match, members__user=found.own.user, is_closed=False)
    return rooms.first()


@require_GET
def recap(request: HttpRequest, code: str) -> HttpResponse:
    """The best moment and the tally of wins. A result fetches them, to spare the live tables."""
    room = get_object_or_404(Room, code=code, members__user=request.user.pk or 0)
    if room.match is None or room.in_play:  # The room has moved on, and so has the page by now.
        return HttpResponse(status=204)
    found = Replay(room.match.slug, room.match, current_user(request))
    own = found.own.seat if found.own else None
    tally = after_match.count_wins(room, found.players)
    wins = zip(range(len(found.people)), found.people, tally.wins, strict=True)
    winners = (row for row in wins if row[2])
    is_only_match = room.host_id is None and tally.matches == 1  # Only a host deals another.
    context = {
        "best": Timeline(found.lead(None), Names(found.names, own), own).best(),
        "replay_key": found.key if found.can_be_shared else "",
        "matches": tally.matches,
        "wins": [] if is_only_match else sorted(winners, key=lambda row: -row[2]),
    }
    return render(request, "rooms/table/recap.html", context)
