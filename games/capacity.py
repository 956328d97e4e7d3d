"""How busy the site's processes are, and whether there is room for another match."""

import time

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext as _
from msgspec import Struct

from config.runtime.page_queue import page_queue
from games.errors import Refused

STALE_SECONDS = 10
SPARE_BELOW = 0.2  # Of the delay at which a process is full.
_KEY = "load"


class Load(Struct, frozen=True):
    process: str
    tables: int
    sockets: int
    waiting: int  # Sockets that have yet to be let in.
    moves_per_second: float
    lag: float  # Of the event loop, in seconds.
    at: float
    backlog: float = 0  # Seconds that moves wait before they are stored.
    moves: int = 0  # Since the process started.
    pages_are_full: bool = False

    @property
    def lag_ms(self) -> int:
        return round(1000 * self.lag)

    @property
    def is_full(self) -> bool:
        return self.pages_are_full or max(self.lag, self.backlog) > settings.TABLE_LAG_LIMIT


def loads() -> list[Load]:
    return [load for load in cache.get(_KEY, ()) if time.time() - load.at < STALE_SECONDS]


def report(own: Load) -> None:
    # If two processes write at once, one of them is merely a poll out of date.
    others = (load for load in loads() if load.process != own.process)
    cache.set(_KEY, sorted((own, *others), key=lambda load: load.process), STALE_SECONDS)


def is_full() -> bool:
    """A new table may land on any process, so one that is full speaks for all."""
    return page_queue.is_full or any(load.is_full for load in loads())


def has_spare() -> bool:
    """Whether there is room for matches that nobody is waiting for."""
    limit = SPARE_BELOW * settings.TABLE_LAG_LIMIT
    is_calm = all(max(load.lag, load.backlog) < limit and not load.waiting for load in loads())
    return is_calm and not is_full()


def require_room() -> None:
    if is_full():
        raise Refused(
            _("The site is full just now, so no new match can start. Try again in a minute.")
        )
