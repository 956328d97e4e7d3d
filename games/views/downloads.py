from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.decorators import SignedInRequest
from accounts.limits import Limit
from games.services.history import exports, records
from games.views.common import notice
from games.views.replays import explains_dead_links, replay_or_refuse

ARCHIVES = Limit("archives", most=10, seconds=3600)


def _attachment(content: bytes, content_type: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(True, name)
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


@never_cache
@explains_dead_links
def one_match(request: HttpRequest, key: str) -> HttpResponse:
    found = replay_or_refuse(request, key)
    name = exports.file_name(found.match) if found.match else f"{found.record.game}-import.json"
    return _attachment(records.encode(found.record), "application/json", name)


def _archive(request: SignedInRequest, name: str, *, with_account: bool) -> HttpResponse:
    if not ARCHIVES.spend(request.user.pk):
        return notice(request, _("That’s a lot of downloads"), _("Try again in an hour."), 429)
    return _attachment(
        exports.archive(request.user, with_account=with_account), "application/zip", name
    )


@never_cache
@login_required
def all_matches(request: SignedInRequest) -> HttpResponse:
    return _archive(request, "boyoboink-matches.zip", with_account=False)


@never_cache
@login_required
def export(request: SignedInRequest) -> HttpResponse:
    return _archive(request, "boyoboink-data.zip", with_account=True)
