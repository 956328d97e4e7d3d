from collections.abc import Callable

from allauth.account.adapter import get_adapter
from allauth.account.decorators import reauthentication_required
from allauth.core.exceptions import ReauthenticationRequired
from django.contrib import admin, messages
from django.http import FileResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.decorators import SignedInRequest, View
from accounts.sessions import BY_OTHER_DEVICE
from config.runtime.streaming import StreamedResponse
from games.errors import Refused
from games.status import downloads
from games.status.views.access import admins_only

signed_in_again: Callable[[View], View] = reauthentication_required


class StreamedFile(StreamedResponse, FileResponse):
    block_size = 256 * 1024


@admins_only
def backups(request: SignedInRequest) -> HttpResponseBase:
    if reason := _why_no_proof(request):
        messages.error(request, reason)
        return redirect("status")
    if request.method != "POST":
        return _list(request)
    try:
        return _download(request)
    except ReauthenticationRequired:  # Resuming it would leave them at the password's page.
        return redirect("backups")


@signed_in_again
def _list(request: SignedInRequest) -> HttpResponseBase:
    context = {"title": _("Download a backup"), "backups": downloads.backups_for(request.user)}
    return render(request, "status/backups.html", admin.site.each_context(request) | context)


def _why_no_proof(request: SignedInRequest) -> str | None:
    if BY_OTHER_DEVICE in request.session:  # It might have set the very password that it shows.
        return _("Another device let this one in. To download a backup, sign out and in again.")
    if not get_adapter(request).get_reauthentication_methods(request.user):
        return _("To download a backup you must sign in again, so first set a password.")
    return None


@signed_in_again
def _download(request: SignedInRequest) -> HttpResponseBase:
    try:
        file = downloads.take(request.user, request.POST.get("name", ""))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("backups")
    return StreamedFile(file, as_attachment=True, content_type="application/zip")
