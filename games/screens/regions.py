"""A screen is a flat set of regions. Each is a template with frozen arguments, named by its id.

Their templates are Jinja2, in templates/regions/. "rooms/play.html#timer" names a macro of a file.
"""

import re
from collections.abc import Callable, Hashable
from functools import cache
from typing import cast

from django.template import engines
from django.template.backends.jinja2 import Jinja2
from django.utils.safestring import SafeString
from msgspec import Struct

from games.language import cached_by_language

_INDENTATION = re.compile(r"\n\s*", re.ASCII)


class Region(Struct, frozen=True, gc=False):
    template: str  # It has one root element, with the region's id.
    names: tuple[str, ...]
    values: tuple[Hashable, ...]

    @property
    def arguments(self) -> dict[str, object]:
        return dict(zip(self.names, self.values, strict=True))

    @cached_by_language(512)
    def __html__(self) -> SafeString:
        """In the viewer's language. What is the same for several viewers is rendered once."""
        return render(self.template, **self.arguments)


class Screen(Struct, frozen=True):
    layout: Region  # The root, `#screen`. It places the others, as in `{{ regions["timer"] }}`.
    regions: dict[str, Region]
    expires: float | None = None  # When it changes even if nothing happens.


@cache
def _interned(names: tuple[str, ...]) -> tuple[str, ...]:
    """One copy, where every socket's screen would keep its own."""
    return names


def region(template: str, /, **arguments: Hashable) -> Region:
    return Region(template, _interned(tuple(arguments)), tuple(arguments.values()))


def render(template: str, /, **arguments: object) -> SafeString:
    """On one line, as a frame has a line for each fragment."""
    return SafeString(_INDENTATION.sub(" ", _template(template)(**arguments)).strip())


@cache
def _template(name: str) -> Callable[..., str]:
    path, _, macro = name.partition("#")
    template = cast(Jinja2, engines["jinja2"]).env.get_template(path)
    renderer: Callable[..., str] = getattr(template.module, macro) if macro else template.render
    return renderer


def whole(screen: Screen, **extra: object) -> SafeString:
    layout = screen.layout
    return render(layout.template, regions=screen.regions, **layout.arguments, **extra)


def changes(old: Screen | None, new: Screen) -> list[str]:
    """Out-of-band fragments for the regions that differ, or for the whole if the layout does."""
    if old is None or old.layout != new.layout:
        return [_out_of_band(whole(new))]
    shown, regions = old.regions, new.regions.items()
    return [_out_of_band(each.__html__()) for name, each in regions if each != shown[name]]


def _out_of_band(html: str) -> str:
    return html.replace(" ", ' hx-swap-oob="morph" ', 1)
