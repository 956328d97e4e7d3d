"""Posting and deleting a club's announcements."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.decorators import SignedInRequest
from accounts.forms import posted
from games.clubs.forms import AnnouncementForm
from games.clubs.models import Member, Role
from games.clubs.services import announcements
from games.clubs.views.common import club_action, club_page, show
from games.shortcuts import refusal_shown_on


@club_page(Role.ORGANISER)
def post(request: SignedInRequest, me: Member) -> HttpResponse:
    form = AnnouncementForm(posted(request))
    if form.is_valid():
        with refusal_shown_on(form):
            announcements.post(me, request.user, form.cleaned_data["text"])
            return redirect(me.club)
    return show(request, me, "announce.html", form=form)


@club_action(Role.ORGANISER)
def delete(request: HttpRequest, me: Member, announcement_id: int) -> str:
    announcements.delete(me, announcement_id)
    return _("The announcement is deleted.")
