"""Reporting another player."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from accounts.decorators import SignedInRequest
from games.models import Room
from games.moderation.forms import ReportForm
from games.moderation.services import reports
from games.rooms.views.common import known_here, message_by, room_action
from games.shortcuts import cleaned, plain


@room_action
def report(request: SignedInRequest, room: Room, user_id: int) -> HttpResponse:
    other, data = known_here(room, user_id), cleaned(ReportForm(request.POST))
    message = message_by(room, other, request.POST.get("message", ""))
    reports.file(room, request.user, other, data["about"], data["note"], message)
    return plain(_("Thank you. A moderator will look at it."))
