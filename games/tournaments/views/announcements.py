"""Posting and deleting a tournament's announcements."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.decorators import SignedInRequest
from accounts.forms import posted
from games.clubs.forms import AnnouncementForm
from games.shortcuts import refusal_shown_on
from games.tournaments.models import Tournament
from games.tournaments.services import announcements
from games.tournaments.views.common import tournament_action, tournament_page


@tournament_page(for_organisers=True)
def post(request: SignedInRequest, tournament: Tournament) -> HttpResponse:
    form = AnnouncementForm(posted(request))
    if form.is_valid():
        with refusal_shown_on(form):
            announcements.post(tournament, request.user, form.cleaned_data["text"])
            return redirect(tournament.standings_path)
    return render(request, "tournaments/announce.html", {"form": form, "tournament": tournament})


@tournament_action(for_organisers=True)
def delete(request: HttpRequest, tournament: Tournament, announcement_id: int) -> str:
    announcements.delete(tournament, announcement_id)
    return _("The announcement is deleted.")
