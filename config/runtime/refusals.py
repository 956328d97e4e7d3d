"""When a request was last refused over its address. Anyone can cause that, so it is only a hint."""

from datetime import datetime
from enum import StrEnum

from django.core.cache import cache
from django.utils import timezone

REMEMBERED_SECONDS = 24 * 3600


class Cause(StrEnum):
    PROXY = "proxy"
    HOST = "host"
    FORWARDED_FOR = "forwarded-for"


def note(cause: Cause) -> None:
    cache.set(f"refused:{cause}", timezone.now(), REMEMBERED_SECONDS)


def latest() -> dict[Cause, datetime]:
    return {cause: moment for cause in Cause if (moment := cache.get(f"refused:{cause}"))}
