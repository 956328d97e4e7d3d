"""The one clock that tables run on. Tests name another in the TABLE_CLOCK setting."""

import asyncio
import time
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache
from typing import Protocol

from django.conf import settings
from django.utils.module_loading import import_string


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock:
    speed = 1.0  # This clock's seconds to one real second.

    def now(self) -> float:
        return time.time()

    def call_at(self, when: float, callback: Callable[[], object]) -> Alarm:
        return asyncio.get_running_loop().call_later((when - self.now()) / self.speed, callback)


@cache
def get_clock() -> Clock:
    clock: Clock = import_string(settings.TABLE_CLOCK)()
    return clock


def now() -> float:
    return get_clock().now()


def as_datetime(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def now_datetime() -> datetime:
    return as_datetime(now())
