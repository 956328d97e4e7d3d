"""A screen is a flat set of regions. Each is a template with frozen arguments, named by its id."""

import re
from collections.abc import Hashable, Iterator
from functools import cache, lru_cache

from django.template.backends import jinja2
from django.template.loader import get_template
from django.utils import translation
from django.utils.safestring import SafeString
from msgspec import Struct

from games import language

_INDENTATION = re.compile(r"\n\s*", re.ASCII)


class Region(Struct, frozen=True, gc=False):
    template: str  # It has one root element, with the region's id.
    names: tuple[str, ...]
    values: tuple[Hashable, ...]

    @property
    def arguments(self) -> dict[str, object]:
        return dict(zip(self.names, self.values, strict=True))


class Screen(Struct, frozen=True):
    layout: Region  # The root, `#screen`. It places the others with the `region` tag.
    regions: dict[str, Region]
    expires: float | None = None  # When it changes even if nothing happens.


def region(template: str, /, **arguments: Hashable) -> Region:
    return Region(template, tuple(arguments), tuple(arguments.values()))


def render(each: Region) -> SafeString:
    """In the viewer's language. What is the same for several viewers is rendered once."""
    return _render(each, language.current())


def shared(template: str, **arguments: Hashable) -> SafeString:
    """For a template to include another that several people would see alike."""
    return render(region(template, **arguments))


@lru_cache(maxsize=512)
def _render(each: Region, code: str) -> SafeString:
    return _fill(each.template, code, each.arguments)


def _fill(name: str, code: str, context: dict[str, object]) -> SafeString:
    template = _template(name)
    if isinstance(template, jinja2.Template):  # These translate through `games.language`.
        return _one_line(template.template.render(context))
    with translation.override(code):
        return _one_line(template.render(context))


_template = cache(get_template)


def _one_line(html: str) -> SafeString:
    return SafeString(_INDENTATION.sub(" ", html).strip())


def whole(screen: Screen) -> SafeString:
    layout = screen.layout
    context = layout.arguments | {"regions": screen.regions}
    return _fill(layout.template, language.current(), context)


def changes(old: Screen | None, new: Screen) -> Iterator[str]:
    """Out-of-band fragments for the regions that differ, or for the whole if the layout does."""
    if old is None or old.layout != new.layout:
        yield _out_of_band(whole(new))
        return
    for name, each in new.regions.items():
        if each is not (before := old.regions[name]) and each != before:
            yield _out_of_band(render(each))


def _out_of_band(html: str) -> str:
    return html.replace(" ", ' hx-swap-oob="morph" ', 1)
