"""Pages for machines: the health check and the home-screen manifest."""

import asyncio

from asgiref.sync import sync_to_async
from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import never_cache

from games.services import health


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
