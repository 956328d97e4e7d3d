"""Reporting a listing or an announcement to the moderators. Tournaments share the page."""

from datetime import datetime

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.decorators import SignedInRequest
from accounts.forms import posted
from accounts.models import User
from games.clubs.models import Club, Member, Role
from games.clubs.models.bases import BaseAnnouncement, Gathering
from games.clubs.services import listing
from games.clubs.views.common import club_page
from games.moderation.forms import NoteForm
from games.moderation.services import reports
from games.shortcuts import notice, refusal_shown_on


@login_required
def club_listing(request: SignedInRequest, club: str) -> HttpResponse:
    found = get_object_or_404(Club, slug=club)
    is_listed = listing.is_listed(found, request.user)
    return report_listing(request, found, owner_of(found) if is_listed else None)


def owner_of(club: Club) -> User | None:
    return User.objects.filter(club_roles__club=club, club_roles__role=Role.OWNER).first()


@club_page()
def club_announcement(request: SignedInRequest, me: Member, announcement_id: int) -> HttpResponse:
    found = me.club.announcements.filter(pk=announcement_id).first()
    return report_announcement(request, me.club, found, me.club.get_absolute_url())


def report_listing(request: SignedInRequest, place: Gathering, author: User | None) -> HttpResponse:
    """`author` answers for the listing, and is `None` if there isn't one."""
    if author is None:
        return _gone(request)
    text = "\n".join(filter(None, (place.name, place.description)))
    return _report(request, _post(place, author, text, place.created_at), reverse("clubs"))


def report_announcement(
    request: SignedInRequest, place: Gathering, found: BaseAnnouncement | None, back: str
) -> HttpResponse:
    if found is None:
        return _gone(request)
    return _report(request, _post(place, found.author, found.text, found.created_at), back)


def _post(place: Gathering, author: User, text: str, at: datetime) -> reports.Post:
    admin_path = reverse(
        f"admin:{place._meta.app_label}_{place._meta.model_name}_change", args=[place.pk]
    )
    return reports.Post(author, text, at, place.name, admin_path)


def _report(request: SignedInRequest, post: reports.Post, back: str) -> HttpResponse:
    form = NoteForm(posted(request))
    if form.is_valid():
        with refusal_shown_on(form):
            reports.file_on_post(request.user, post, form.cleaned_data["note"])
            messages.success(request, _("Thank you. A moderator will look at it."))
            return redirect(back)
    return render(request, "clubs/report.html", {"form": form, "text": post.text, "back": back})


def _gone(request: HttpRequest) -> HttpResponse:
    return notice(request, _("There is nothing to report"), _("It has been taken down."), 404)
