from django.contrib import admin, messages
from django.http import FileResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.decorators import SignedInRequest
from accounts.second_factor.guards import fresh_proof_required
from config.runtime.streaming import StreamedResponse
from games.errors import Refused
from games.status import downloads
from games.status.views.access import admins_only


class StreamedFile(StreamedResponse, FileResponse):
    block_size = 256 * 1024


@admins_only
@fresh_proof_required
def backups(request: SignedInRequest) -> HttpResponseBase:
    if request.method == "POST":
        return _download(request)
    context = {"title": _("Download a backup"), "backups": downloads.backups_for(request.user)}
    return render(request, "status/backups.html", admin.site.each_context(request) | context)


def _download(request: SignedInRequest) -> HttpResponseBase:
    try:
        file = downloads.take(request.user, request.POST.get("name", ""))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("backups")
    return StreamedFile(file, as_attachment=True, content_type="application/zip")
