"""The stylesheet and the pictures. Each address has a version, and so is cached for good."""

from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from accounts.decorators import sessionless
from config.runtime.icons import Icons, default_icons
from games.branding import look
from games.branding.models import Picture

YEAR = 365 * 24 * 3600


@sessionless
@require_safe
def stylesheet(request: HttpRequest, version: str) -> HttpResponse:
    current = look.current()
    return _file(current.css, "text/css; charset=utf-8", version == current.css_version)


@sessionless
@require_safe
def picture(request: HttpRequest, version: str, picture: str) -> HttpResponse:
    if picture not in ("logo", *Icons._fields):
        raise Http404
    key = f"picture:{picture}"  # Error pages show the logo while the database is down.
    stored, png = cache.get(key, (None, b""))
    if stored != look.current().logo_version:
        if (row := Picture.objects.filter(name=picture).first()) is None:
            return redirect(getattr(default_icons(), picture, default_icons().small))
        stored, png = row.version, bytes(row.png)
        cache.set(key, (stored, png), timeout=None)
    return _file(png, "image/png", version == stored)


def _file(content: str | bytes, content_type: str, is_as_asked: bool) -> HttpResponse:
    """An open page or a home screen may ask for an earlier version, and gets the present one."""
    response = HttpResponse(content, content_type)
    if is_as_asked:
        patch_cache_control(response, public=True, max_age=YEAR, immutable=True)
    else:
        patch_cache_control(response, no_cache=True)
    return response
