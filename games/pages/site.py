"""Pages for machines: the health check, the home-screen manifest, and what scripts ask for."""

import asyncio
import logging
import sys

from asgiref.sync import sync_to_async
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.gzip import gzip_page
from django.views.i18n import JavaScriptCatalog

from accounts.decorators import sessionless
from accounts.languages import is_offered
from accounts.models import SiteSwitches
from config.runtime import disk, error_pages, health, proxies
from config.runtime.icons import site_icons
from games import capacity
from games.catalog import UnknownGame

logger = logging.getLogger(__name__)

# Naming our apps leaves out the admin's strings. Those in LOCALE_PATHS are always included.
_catalog = JavaScriptCatalog.as_view(packages=["accounts", "games"])


@sessionless
@never_cache
async def healthz(request: HttpRequest) -> JsonResponse:
    report, layer = await asyncio.gather(
        sync_to_async(_blocking_checks)(), health.channel_layer_fault()
    )
    report["channel_layer"] = "down" if layer else "ok"
    # A busy site is not a broken one, and must not be restarted for it.
    is_well = all(state == "ok" for part, state in report.items() if part != "tables")
    if proxies.request_is_undeclared(request):  # Nor would a restart mend this.
        report["proxy"] = "undeclared"
    return JsonResponse(report, status=200 if is_well else 503)


def _blocking_checks() -> dict[str, str]:
    report = {"database": "down" if health.database_fault() else "ok"}
    if disk.is_full():
        report["disk"] = "full"
    if capacity.is_full():
        report["tables"] = "full"
    return report


@sessionless
def manifest(request: HttpRequest) -> JsonResponse:
    own = site_icons()
    icons = [
        {"src": own.small, "sizes": "192x192", "purpose": "any"},
        {"src": own.large, "sizes": "512x512", "purpose": "any"},
        {"src": own.maskable, "sizes": "512x512", "purpose": "maskable"},
    ]
    content = {
        "name": SiteSwitches.current().site_name,
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#0b2b2a",
        "theme_color": "#0b2b2a",
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")


@sessionless
@gzip_page
@cache_control(public=True, max_age=3600)
def script_words(request: HttpRequest, language: str) -> HttpResponseBase:
    """The language is in the address, so that one cached copy serves all who read it."""
    if not is_offered(language):
        raise Http404
    with translation.override(language):
        response = _catalog(request)
    response["Content-Language"] = language
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    if not isinstance(error := sys.exception(), UnknownGame):
        return error_pages.server_error(request)
    logger.warning("Something stored is for the unknown game %s.", error)
    text = _("This is for a game that the site doesn’t have, so it can’t be opened.")
    return error_pages.bare_notice(request, _("Unknown game"), text, 409)
