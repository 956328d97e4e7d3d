"""Names a device after its User-Agent header. Only names from these tables are ever kept."""

from collections.abc import Mapping, Sequence

from django.http import HttpRequest
from django.utils.translation import gettext as _

# The first that fits counts, as most browsers also claim to be those further down.
_BROWSERS = {
    "Edge": ("Edg/", "EdgA/", "EdgiOS/"),
    "Opera": ("OPR/", "OPT/"),
    "Samsung Internet": ("SamsungBrowser/",),
    "DuckDuckGo": ("DuckDuckGo/", "Ddg/"),
    "Firefox": ("Firefox/", "FxiOS/"),
    "Chrome": ("Chrome/", "CriOS/"),
    "Safari": ("Safari/",),
}
_SYSTEMS = {
    "iPhone": ("iPhone",),
    "iPad": ("iPad",),
    "Android": ("Android",),
    "Chromebook": ("CrOS",),
    "Windows": ("Windows",),
    "Mac": ("Macintosh",),
    "Linux": ("Linux",),
}


def read(request: HttpRequest) -> dict[str, str]:
    header = request.headers.get("User-Agent", "")
    return {"browser": _first_in(header, _BROWSERS), "system": _first_in(header, _SYSTEMS)}


def _first_in(header: str, table: Mapping[str, Sequence[str]]) -> str:
    return next((name for name, marks in table.items() if any(m in header for m in marks)), "")


def describe(browser: str = "", system: str = "") -> str:
    if browser and system:
        # Translators: a device, as in "Safari on iPhone" or "Firefox on Windows".
        return _("%(browser)s on %(system)s") % {"browser": browser, "system": system}
    return browser or system or _("Unknown device")
