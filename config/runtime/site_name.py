"""The site's own name, for pages that are drawn without a request or without the database."""

from django.core.cache import cache

DEFAULT = "BOYO & Boink"
_KEY = "site_name"


def remember(own_name: str) -> None:
    cache.set(_KEY, own_name, timeout=None)


def context() -> dict[str, object]:
    """Return as much of `switches` as a page's title and logo need, without a query."""
    own_name = cache.get(_KEY, "")
    return {"switches": {"name": own_name, "site_name": own_name or DEFAULT}}
