"""The form that sets a tournament up."""

from collections.abc import Callable
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.decorators import SignedInRequest, registered_required
from accounts.forms import posted
from games.catalog import GAMES
from games.clubs.models import Member, Role
from games.clubs.views.common import club_page
from games.engine.pace import is_slow
from games.shortcuts import refusal_shown_on
from games.tournaments.forms import TournamentForm
from games.tournaments.models import Tournament
from games.tournaments.services import planning
from games.tournaments.views.common import tournament_page


@registered_required
def create(request: SignedInRequest) -> HttpResponse:
    return _plan(request, Tournament(), lambda **plan: planning.create(request.user, **plan))


@club_page(Role.ORGANISER)
def create_in_club(request: SignedInRequest, me: Member) -> HttpResponse:
    club = me.club
    like = Tournament(club=club, game_key=club.game_key, chosen_options=club.chosen_options)
    like.timer = like.timer if is_slow(club.timer) else club.timer or like.timer
    return _plan(request, like, lambda **plan: planning.create(request.user, me, **plan))


@tournament_page(for_organisers=True)
def change(request: SignedInRequest, tournament: Tournament) -> HttpResponse:
    return _plan(request, tournament, partial(planning.change, tournament, request.user))


def _plan(
    request: HttpRequest, like: Tournament, save: Callable[..., Tournament | None]
) -> HttpResponse:
    form = TournamentForm(posted(request), like)
    if form.is_valid():
        with refusal_shown_on(form):
            return redirect(save(**form.cleaned_data) or like)
    context = {"form": form, "games": GAMES.values(), "tournament": like}
    return render(request, "tournaments/plan.html", context)
