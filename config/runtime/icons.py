"""The addresses of the site's icons, which a feature may replace."""

from collections.abc import Callable
from typing import NamedTuple

from django.templatetags.static import static

from config.runtime.hooks import Hook


class Icons(NamedTuple):
    favicon: str
    small: str  # 192 pixels square.
    large: str  # 512 pixels square.
    maskable: str  # As large, with a margin that a launcher may cut.


OWN_ICONS = Hook[Callable[[bool], Icons | None]]("own_icons")  # Is told whether it may query.


def default_icons() -> Icons:
    names = "app.svg", "app-192.png", "app-512.png", "app-512.png"
    return Icons(*(static(f"icons/{name}") for name in names))


def site_icons(may_query: bool = True) -> Icons:
    return next(filter(None, (own(may_query) for own in OWN_ICONS)), None) or default_icons()
