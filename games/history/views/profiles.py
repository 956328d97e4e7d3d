"""Profiles and the leaderboard."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.decorators import SignedInRequest
from accounts.models import User
from games.catalog import GAMES
from games.history.services import statistics
from games.matches.services import ratings
from games.models.rating import PROVISIONAL_MATCHES


def _page(request: HttpRequest, person: User) -> HttpResponse:
    context = {"person": person, "statistics": statistics.of(person)}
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
    context = {"boards": boards, "provisional": PROVISIONAL_MATCHES}
    return render(request, "history/leaderboard.html", context)
