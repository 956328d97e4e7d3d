"""What pages need of the site's appearance. It is cached, so that they make no query for it."""

from contextlib import suppress
from dataclasses import asdict, dataclass
from hashlib import sha256
from unicodedata import east_asian_width

from django.core.cache import cache
from django.db import Error
from django.template.loader import render_to_string
from django.urls import reverse

from config.runtime.icons import Icons
from games.branding.colours import Shades, shades_of
from games.branding.models import Appearance

_KEY = "look"
LEAD_COLUMNS = 80  # Two lines on a phone.


@dataclass(frozen=True)
class Look:
    accent: str = ""
    welcome: str = ""
    logo_version: str = ""
    css: str = ""  # Empty for a site with no look of its own.

    @property
    def shades(self) -> Shades | None:
        return shades_of(self.accent) if self.accent else None

    @property
    def css_version(self) -> str:
        return sha256(self.css.encode()).hexdigest()[:16]

    @property
    def stylesheet(self) -> str:
        return reverse("own_stylesheet", args=[self.css_version]) if self.css else ""

    @property
    def logo(self) -> str:
        return self.picture("logo") if self.logo_version else ""

    @property
    def icons(self) -> Icons | None:
        return Icons(*map(self.picture, Icons._fields)) if self.logo_version else None

    @property
    def has_long_welcome(self) -> bool:
        columns = sum(2 if east_asian_width(each) in "WF" else 1 for each in self.welcome)
        return columns > LEAD_COLUMNS or "\n" in self.welcome

    def picture(self, name: str) -> str:
        return reverse("own_picture", args=[self.logo_version, name])


def current(may_query: bool = True) -> Look:
    if (kept := cache.get(_KEY)) is not None:
        return Look(**kept)
    if may_query:
        with suppress(Error):
            return refresh()
    return Look()


def refresh() -> Look:
    row = Appearance.current()
    look = Look(row.accent, row.welcome, row.logo_version)
    if look != Look():
        values = {"look": look, "ratio": f"{row.logo_ratio:.3f}"}
        css = render_to_string("branding/site.css", values)
        look = Look(row.accent, row.welcome, row.logo_version, css)
    cache.set(_KEY, asdict(look), timeout=None)
    return look


def icons(may_query: bool) -> Icons | None:
    return current(may_query).icons


def offline_files() -> list[str]:
    """The page itself makes no query, so this lists what it would name."""
    look = current(may_query=False)
    favicon = look.icons.favicon if look.icons else ""
    return [each for each in (look.stylesheet, look.logo, favicon) if each]
