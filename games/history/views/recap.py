"""What a match's result adds once it is over. It is fetched, to keep the work off the tables."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from accounts.guests import current_user
from games.matches.services.replays import Replay
from games.models import Room
from games.rooms.services import afterwards
from games.screens.board import Names
from games.screens.timeline import Timeline


@require_GET
def recap(request: HttpRequest, code: str) -> HttpResponse:
    room = get_object_or_404(Room, code=code, members__user=request.user.pk or 0)
    if room.match is None or room.in_play:  # The room has moved on, and so has the page by now.
        return HttpResponse(status=204)
    found = Replay(room.match.slug, room.match, current_user(request))
    own = found.own.seat if found.own else None
    tally = afterwards.tally(room, found.players)
    wins = zip(range(len(found.people)), found.people, tally.wins, strict=True)
    context = {
        "best": Timeline(found.lead(None), Names(found.names, own), own).best(),
        "replay_key": found.key if found.can_be_shared else "",
        "matches": tally.matches,
        "wins": sorted((row for row in wins if row[2]), key=lambda row: -row[2]),
    }
    return render(request, "rooms/table/recap.html", context)
