from collections.abc import Iterable, Mapping
from typing import Any

from django.http import HttpRequest
from django.utils.text import get_text_list
from django.utils.translation import get_language_from_request, gettext

from games.engine.text import Sentence


def translate(text: str) -> str:
    """Text that was marked without Django (games/engine/text.py), in the viewer's language."""
    if not isinstance(text, Sentence):
        return text and gettext(text)  # The empty message is a catalog's header.
    values = {k: translate(v) if isinstance(v, Sentence) else v for k, v in text.values.items()}
    return gettext(text.template) % values


def listed(names: Iterable[str]) -> str:
    """As in "Jo, Mina and Otto"."""
    return str(get_text_list(list(names), gettext("and")))


def language_of(scope: Mapping[str, Any]) -> str:
    """For a socket: the language that Django gives the same browser's pages."""
    request = HttpRequest()
    request.COOKIES = scope["cookies"]
    accepted = dict(scope["headers"]).get(b"accept-language", b"")
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
    return get_language_from_request(request)
