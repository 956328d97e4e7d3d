"""The buttons on a tournament's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.decorators import SignedInRequest
from games.shortcuts import cleaned
from games.tournaments.forms import RoundForm
from games.tournaments.models import Tournament
from games.tournaments.services import entrants, rounds, tables
from games.tournaments.views.common import tournament_action


@tournament_action()
def leave(request: SignedInRequest, tournament: Tournament) -> None:
    entrants.leave(tournament, request.user)


@tournament_action()
def enter_table(request: SignedInRequest, tournament: Tournament, table_id: int) -> HttpResponse:
    return redirect(tables.enter(tables.find(tournament, table_id), request.user))


@tournament_action(for_organisers=True)
def start_round(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    rounds.start_next(tournament, cleaned(RoundForm(request.POST))["after"])
    return redirect(tournament)


@tournament_action(for_organisers=True)
def void_table(request: HttpRequest, tournament: Tournament, table_id: int) -> str:
    rounds.void_table(tournament, table_id)
    return _("The table is void, and gives nobody points.")


@tournament_action(for_organisers=True)
def remove(request: HttpRequest, tournament: Tournament, entrant_id: int) -> str:
    entrants.remove(tournament, entrant_id)
    return _("They are out of the tournament.")


@tournament_action(for_organisers=True)
def end(request: SignedInRequest, tournament: Tournament) -> None:
    rounds.end(tournament, request.user)
