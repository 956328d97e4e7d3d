"""A tournament's page, and its standings for a television. Both keep themselves current."""

from math import ceil
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from accounts.browser import former_users
from accounts.guests import current_user
from config.runtime.origin import public_origin_of
from games import clock
from games.clubs.forms import JoinForm
from games.models import Match
from games.shortcuts import refusal_shown_on
from games.tournaments import notices
from games.tournaments.models import Tournament
from games.tournaments.services import entrants, listing, rounds, tables
from games.tournaments.services.changes import directs
from games.tournaments.services.standings import Standings
from games.tournaments.views.common import tournament_page
from games.tournaments.watches import stamp_of

SMALL = 16  # In a larger tournament each rendering costs more, so pages reload less often.
REST_SECONDS = 0.15  # For each entrant.


def _stamp(tournament: Tournament) -> str:
    """Return a value that changes whenever the page would, including when only a match changes."""
    void = tournament.tables.filter(match__status=Match.Status.VOID)
    return stamp_of(tournament, tournament.tables.in_play().count(), void.count())


def _context(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    stamp, user = _stamp(tournament), current_user(request)  # Before the data it stands for.
    standings, is_director = Standings(tournament), directs(tournament, user)
    size = 0 if is_director else len(standings.entrants)
    return {
        "tournament": tournament,
        "stamp": stamp,
        "standings": standings,
        "own": next((row for row in standings.rows if user and row.entrant.user == user), None),
        "directs": is_director,
        "rests_until": int(clock.now() + REST_SECONDS * size) if size > SMALL else 0,
        "fewest": rounds.FEWEST_TO_START,
        "is_listed": listing.is_listed(tournament, user),
        "announcements": notices.board(tournament).shown_to(user),
        "origin": public_origin_of(request),
    }


@tournament_page()
def page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    user, former = current_user(request), former_users(request)
    if "stay" not in request.GET and (room := tables.room_of(tournament, user)):
        return redirect(room)
    if_taken = _("Someone here has that name. If it’s you, add a number.")
    form = JoinForm(request, tournament.entrants.all(), if_taken)
    why_not = entrants.why_no_entry(tournament, user, former)
    if not why_not and form.is_valid():
        with refusal_shown_on(form):
            entrants.enter(tournament, form.player(), former)
            return redirect(tournament)
    context = _context(request, tournament) | {"form": form, "why_not": why_not}
    return render(request, "tournaments/page.html", context)


@tournament_page()
def live(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Answers a page with news: nothing, its new contents, or the way to a new round's table."""
    is_new_round = request.GET.get("round") != str(tournament.round)
    if is_new_round and (room := tables.room_of(tournament, current_user(request))):
        return HttpResponseClientRedirect(room.get_absolute_url())
    if tournament.undealt:  # Their table may be next.
        return HttpResponse(status=204, headers={"Retry-After": 1})
    rests_until = request.GET.get("rests_until", "")[:12]
    if not is_new_round and rests_until.isdecimal() and clock.now() < int(rests_until):
        return HttpResponse(
            status=204, headers={"Retry-After": ceil(int(rests_until) - clock.now())}
        )
    return _unless_shown(request, tournament, "tournaments/live.html")


@tournament_page(by_key=True)
def television(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if "stamp" in request.GET:
        return _unless_shown(request, tournament, "tournaments/television_live.html")
    return render(request, "tournaments/television.html", _context(request, tournament))


def _unless_shown(request: HttpRequest, tournament: Tournament, template: str) -> HttpResponse:
    if request.GET.get("stamp") == _stamp(tournament):
        return HttpResponse(status=204)
    return render(request, template, _context(request, tournament))
