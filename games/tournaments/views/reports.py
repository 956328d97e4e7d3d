"""Reporting a tournament's listing or announcement to the moderators."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from accounts.decorators import SignedInRequest
from games.clubs.views.reports import owner_of, report_announcement, report_listing
from games.tournaments.models import Tournament
from games.tournaments.services import listing
from games.tournaments.views.common import tournament_page


@login_required
def tournament_listing(request: SignedInRequest, tournament: str) -> HttpResponse:
    """Not only for a club's members, as everyone sees the listing."""
    found = get_object_or_404(Tournament, slug=tournament)
    author = found.organiser
    if author is None and found.club:
        author = owner_of(found.club)
    return report_listing(
        request, found, author if listing.is_listed(found, request.user) else None
    )


@login_required
@tournament_page()
def announcement(
    request: SignedInRequest, tournament: Tournament, announcement_id: int
) -> HttpResponse:
    found = tournament.announcements.filter(pk=announcement_id).first()
    return report_announcement(request, tournament, found, tournament.standings_path)
