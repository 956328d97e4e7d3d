"""How much a request may carry. `serve` stops reading at the limit, and this says why."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from config.error_pages import API_PATH, bare_notice

FORM_BYTES = 100_000


def limit_for(path: str) -> int:
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE if path == reverse("import") else FORM_BYTES


class BodyLimitMiddleware(MiddlewareMixin):
    """Goes before everything that reads a form."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if not length.isdecimal() or int(length) <= (limit := limit_for(request.path)):
            return None
        if request.path.startswith(API_PATH):
            return bare_notice(request, "", f"A body can have up to {limit:,} bytes.", 413)
        with translation.override(translation.get_language_from_request(request)):
            if limit == FORM_BYTES:
                text = _("That is far more text than this form takes. Go back and shorten it.")
            else:
                text = _("A record can be up to 5 MB. Go back and choose another.")
            return bare_notice(request, _("That’s too large"), text, 413)
