"""Refuses bodies that are too large or unreadable. `serve` stops reading, and this says why."""

from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.urls import reverse
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from config.runtime.error_pages import API_PATH, bad_request, bare_notice
from config.runtime.headers import UNREADABLE_TYPE
from config.runtime.hooks import Hook

FORM_BYTES = 100_000


class Upload(NamedTuple):
    """A route that takes a file, and so a larger body."""

    route: str
    too_large: StrOrPromise
    args: tuple[object, ...] = ()


UPLOADS = Hook[Upload]("upload")
_IMPORT = Upload("import", gettext_lazy("A record can be up to 5 MB. Go back and choose another."))


def limit_for(path: str) -> int:
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE if path in _uploads() else FORM_BYTES


@cache
def _uploads() -> dict[str, Upload]:
    return {reverse(each.route, args=each.args): each for each in (_IMPORT, *UPLOADS)}


class BodyLimitMiddleware(MiddlewareMixin):
    """This goes before every middleware that reads a form."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length, limit = str(request.META.get("CONTENT_LENGTH", "")), limit_for(request.path)
        is_too_large = length.isdecimal() and int(length) > limit
        if not is_too_large and _is_readable(request):
            return None
        with translation.override(translation.get_language_from_request(request)):
            return _too_large(request, limit) if is_too_large else _unreadable(request)


def _is_readable(request: HttpRequest) -> bool:
    try:
        request.POST  # noqa: B018
    except (BadRequest, MultiPartParserError, SuspiciousOperation):
        return False
    except (LookupError, TypeError, ValueError):  # From an odd charset, or a part's own headers.
        return False
    return request.content_type != UNREADABLE_TYPE


def _unreadable(request: HttpRequest) -> HttpResponse:
    if request.path.startswith(API_PATH):
        return bare_notice(request, "", "The body can't be read as its Content-Type says.", 400)
    return bad_request(request)


def _too_large(request: HttpRequest, limit: int) -> HttpResponse:
    if request.path.startswith(API_PATH):
        return bare_notice(request, "", f"A body can have up to {limit:,} bytes.", 413)
    if upload := _uploads().get(request.path):
        text = str(upload.too_large)
    else:
        text = _("That is far more text than this form takes. Go back and shorten it.")
    return bare_notice(request, _("That’s too large"), text, 413)
