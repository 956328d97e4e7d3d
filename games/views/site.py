"""Pages for machines: the health check, the home-screen manifest and the scripts' words."""

import asyncio

from asgiref.sync import sync_to_async
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponseBase, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import cache_control, never_cache
from django.views.i18n import JavaScriptCatalog

from games.services import health

# Naming our apps leaves out the admin's strings. Those in LOCALE_PATHS are always included.
_catalog = JavaScriptCatalog.as_view(packages=["accounts", "games"])


@never_cache
async def healthz(request: HttpRequest) -> JsonResponse:
    database, layer = await asyncio.gather(
        sync_to_async(health.database_fault)(), health.channel_layer_fault()
    )
    report = {"database": "down" if database else "ok", "channel_layer": "down" if layer else "ok"}
    return JsonResponse(report, status=503 if database or layer else 200)


def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {
            "src": static(f"icons/app-{size}.png"),
            "sizes": f"{size}x{size}",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    content = {
        "name": "BOYO & Boink",
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#0b2b2a",
        "theme_color": "#0b2b2a",
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")


@cache_control(public=True, max_age=3600)
def script_words(request: HttpRequest, language: str) -> HttpResponseBase:
    """The language is in the address, so that one cached copy serves all who read it."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        response = _catalog(request)
    response["Content-Language"] = language
    return response
