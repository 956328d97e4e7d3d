"""Downloads of one match's record, of all of a person's matches, and of all their data."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.http import content_disposition_header
from django.utils.timezone import get_current_timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.decorators import SignedInRequest
from accounts.limits import Limit
from config.runtime.streaming import StreamedResponse
from games.history.services import exports
from games.matches.services import records
from games.matches.shortcuts import explains_dead_links, replay_or_refuse
from games.shortcuts import notice

ARCHIVES = Limit("archives", most=10, seconds=3600)


def _saved_as(name: str) -> dict[str, str | None]:
    return {"Content-Disposition": content_disposition_header(True, name)}


@never_cache
@explains_dead_links
def one_match(request: HttpRequest, key: str) -> HttpResponse:
    found = replay_or_refuse(request, key)
    name = exports.file_name(found.match) if found.match else f"{found.record.game}-import.json"
    return HttpResponse(records.encode(found.record), "application/json", headers=_saved_as(name))


def _archive(request: SignedInRequest, name: str, *, with_account: bool) -> HttpResponseBase:
    if not ARCHIVES.spend(request.user.pk):
        return notice(request, _("That’s a lot of downloads"), _("Try again in an hour."), 429)
    parts = exports.archive(request.user, get_current_timezone(), with_account=with_account)
    return StreamedResponse(parts, "application/zip", headers=_saved_as(name))


@never_cache
@login_required
def all_matches(request: SignedInRequest) -> HttpResponseBase:
    return _archive(request, "boyoboink-matches.zip", with_account=False)


@never_cache
@login_required
def export(request: SignedInRequest) -> HttpResponseBase:
    return _archive(request, "boyoboink-data.zip", with_account=True)
