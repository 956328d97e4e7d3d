"""The environment of the regions. They are rendered at every move, where Jinja2 is the faster."""

from collections.abc import Callable, MutableMapping
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

import markupsafe
from django.conf import settings
from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import SafeString
from jinja2 import Environment, StrictUndefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context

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


_escape_plain = lru_cache(maxsize=2048)(markupsafe.escape)


def escape(value: object) -> str:
    """As MarkupSafe's, which is slow to make the `Markup` for each of a move's 150 values."""
    if type(value) is str:
        return _escape_plain(value)
    if type(value) is int or type(value) is SafeString:
        return str(value)
    return markupsafe.escape(value)


class _Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escape")


class _Context(Context):
    def call(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """Jinja's own first asks whether the function wants the context, and none of ours does."""
        if kwargs:
            kwargs.pop("_loop_vars", None)
            kwargs.pop("_block_vars", None)
        return function(*args, **kwargs)


class RegionEnvironment(Environment):
    code_generator_class, context_class = _Compiler, _Context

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
