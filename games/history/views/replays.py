"""The replay of a match that is over, and sharing it."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from config.runtime.origin import public_origin_of
from games.coach.views.coaching import coach_context
from games.engine.playback import Perspective
from games.errors import Refused
from games.history.screens import ReplayRound, perspectives_of, seats_of
from games.matches.services import replays
from games.matches.shortcuts import explains_dead_links, replay_or_refuse
from games.models import Match
from games.screens import frames
from games.screens.regions import changes


def _number(request: HttpRequest, name: str, default: int, least: int, most: int) -> int:
    """Read a query number, clamped so that a mistyped link opens the nearest position."""
    text = request.GET.get(name, "")
    return min(max(int(text[:6]), least), most) if text.isdecimal() else default


@never_cache
@explains_dead_links
def replay(request: HttpRequest, key: str) -> HttpResponse:
    found = replay_or_refuse(request, key)
    own_seat = found.own.seat if found.own else 0
    seat = _number(request, "seat", own_seat + 1, 1, len(found.people)) - 1
    coach = coach_context(found)
    shown_round = ReplayRound(
        found,
        round=_number(request, "round", 1, 1, found.rounds) - 1,
        seat=seat if seat in seats_of(found) else own_seat,
        perspective=next(
            (each for each in perspectives_of(found) if each == request.GET.get("view")),
            Perspective.SAW,
        ),
        review=[each for topic in coach["faults"] + coach["credits"] for each in topic.remarks],
    )
    last = shown_round.last
    move = _number(request, "move", 0, 0, last)
    if "from" in request.GET:  # The page is stepping, and needs only what changed.
        shown = _number(request, "from", 0, 0, last)
        cues = [shown_round.cue(move)] if move == shown + 1 else []
        fragments = changes(shown_round.screen(shown), shown_round.screen(move))
        return HttpResponse(frames.frame(fragments, cues, move, 0))
    match = found.match
    context = {
        "game": found.game,
        "screen": shown_round.whole_screen(move),
        "move": move,
        "link": shown_round.link(move),
        "shared_match": match if found.can_be_shared else None,
        "address": _address(request, match.slug) if match and match.is_public else "",
    }
    return render(request, "history/replay/page.html", context)


def _address(request: HttpRequest, key: str) -> str:
    """A replay's address, as it should be given to someone else."""
    return public_origin_of(request) + reverse("replay", args=[key])


def _set_shared(request: HttpRequest, key: str, *, shared: bool) -> Match:
    try:
        return replays.share(replay_or_refuse(request, key), shared=shared)
    except Refused as refusal:
        raise PermissionDenied(str(refusal)) from None


@require_POST
def share(request: HttpRequest, key: str) -> HttpResponse:
    """With `for=replay`, the answer is the link for the replay's Share sheet."""
    match = _set_shared(request, key, shared=True)
    if request.POST.get("for") != "replay":
        return redirect(match)
    context = {"address": _address(request, match.share_key)}
    return render(request, "history/replay/share_link.html", context)


@require_POST
def unshare(request: HttpRequest, key: str) -> HttpResponse:
    return redirect(_set_shared(request, key, shared=False))
