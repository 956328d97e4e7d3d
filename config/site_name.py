"""The site's own name, for pages that are drawn without a request or without the database."""

from contextlib import suppress
from typing import Any

from django.core.cache import cache
from django.db import Error
from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import SiteSwitches

_KEY = "site_name"


def refresh() -> None:
    with suppress(Error):  # The last name that was read will do.
        remember(SiteSwitches.current())


@receiver(post_save, sender=SiteSwitches)
def remember(instance: SiteSwitches, **kwargs: Any) -> None:
    cache.set(_KEY, instance.name, timeout=None)


def context() -> dict[str, object]:
    """As much of `switches` as a page's title and logo need. It makes no query."""
    known = SiteSwitches(name=cache.get(_KEY, ""))
    return {"switches": {"name": known.name, "site_name": known.site_name}}
