"""The environment of the regions. They are rendered at every move, where Jinja2 is the faster."""

from collections.abc import MutableMapping
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from django.conf import settings
from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import SafeString
from jinja2 import Environment, StrictUndefined

from accounts.faces import FACES
from games import language
from games.engine.cards import parse_card
from games.screens import cards
from games.screens.regions import region, render


@lru_cache(maxsize=1024)
def url(name: str, *arguments: object) -> str:
    return reverse(name, args=arguments)


@cache
def slot_templates(name: str) -> list[str]:
    """Each feature's `<feature>/slots/<name>.html`, for a page or a region."""
    found = []
    for feature in settings.FEATURES:
        path = f"{feature.rpartition('.')[2]}/slots/{name}.html"
        with suppress(TemplateDoesNotExist):
            get_template(path)
            found.append(path)
    return found


def slot(name: str, **arguments: object) -> SafeString:
    return SafeString("".join(render(path, **arguments) for path in slot_templates(name)))


class RegionEnvironment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own is a ChainMap, and copying that took a quarter of each rendering.
        return {
            "_": language.translate,
            "ngettext": language.ngettext,
            "pgettext": language.pgettext,
            "language_name": lambda: dict(settings.LANGUAGES).get(language.current(), ""),
            "card": cards.draw,
            "card_name": cards.name,
            "parse_card": parse_card,
            "FACES": FACES,
            "range": range,
            "region": region,
            "slot": slot,
            "static": static,
            "url": url,
        }


def environment(**options: Any) -> Environment:
    options["undefined"] = StrictUndefined
    made = RegionEnvironment(**options)
    made.filters["signed"] = language.signed
    return made
