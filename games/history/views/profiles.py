"""Profiles and the leaderboard."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.decorators import SignedInRequest
from accounts.guests import current_user
from accounts.models import User
from games.catalog import GAMES
from games.history.services import plays, statistics
from games.history.summaries import summaries
from games.matches.services import ratings
from games.models.rating import PROVISIONAL_MATCHES

RECENT = 5


def _page(request: HttpRequest, person: User) -> HttpResponse:
    viewer = current_user(request)
    played = [each for each in statistics.of(person) if each.matches]
    context = {
        "person": person,
        "statistics": played,
        "matches": sum(each.matches for each in played),
        "wins": sum(each.wins for each in played),
        "summaries": summaries(plays.seen_by(viewer, person)[:RECENT]),
        # Others see only their own record against this person.
        "rivals": viewer and statistics.head_to_head(viewer, None if viewer == person else person),
    }
    return render(request, "history/profile.html", context)


@login_required
def own_profile(request: SignedInRequest) -> HttpResponse:
    return _page(request, request.user)


def profile(request: HttpRequest, username: str) -> HttpResponse:
    person = User.meant_by(username)
    if person is None or not person.is_active:
        raise Http404
    if person.username != username:
        return redirect("profile", person.username)
    return _page(request, person)


def leaderboard(request: HttpRequest) -> HttpResponse:
    boards = [(game, ratings.leaders(game.key)) for game in GAMES.values()]
    listed = [rating for _game, leaders in boards for _rank, rating in leaders]
    context = {
        "boards": boards,
        "is_empty": not listed,
        "provisional": any(each.is_provisional for each in listed) and PROVISIONAL_MATCHES,
    }
    return render(request, "history/leaderboard.html", context)
