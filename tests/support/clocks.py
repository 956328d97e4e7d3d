"""Clocks for tables under test."""

import asyncio
import threading
import time
from dataclasses import dataclass

from django.conf import settings

from games.clock import Clock

START = 1_800_000_000.0
DAY = 24 * 3600


@dataclass(eq=False)
class SteppedAlarm:
    when: float
    callback: object
    loop: asyncio.AbstractEventLoop
    cancelled: bool = False

    def cancel(self):
        self.cancelled = True

    def ring(self):
        if not self.cancelled:
            self.callback()


class SteppedClock(Clock):
    """Stands still until a test moves it."""

    def __init__(self):
        self._lock = threading.Lock()
        self.reset()

    def reset(self):
        self._now, self._alarms, self.speed = START, [], 1.0

    def now(self):
        return self._now

    def call_at(self, when, callback):
        alarm = SteppedAlarm(when, callback, asyncio.get_running_loop())
        with self._lock:
            self._alarms.append(alarm)
        self.advance(0)
        return alarm

    def advance(self, seconds):
        with self._lock:
            self._now += seconds
            due = [alarm for alarm in self._alarms if alarm.when <= self._now]
            self._alarms = [a for a in self._alarms if a not in due and not a.cancelled]
        for alarm in due:
            alarm.loop.call_soon_threadsafe(alarm.ring)

    def skip(self, most=10):
        """Go to the next alarm, if one is due within `most` seconds."""
        with self._lock:
            waits = [alarm.when - self._now for alarm in self._alarms if not alarm.cancelled]
        if waits and min(waits) <= most:
            self.advance(min(waits) + 0.001)


class FastClock(Clock):
    """Runs by itself at five times the speed, and reads the same in every process."""

    speed = 5.0

    def now(self):
        return time.time() * self.speed - START * (self.speed - 1)


class JumpingClock(FastClock):
    """Also ahead by the seconds in the data folder's file `ahead`, which a test writes."""

    def now(self):
        return super().now() + float((settings.DATA_DIR / "ahead").read_text())


def jump(data_dir, seconds):
    """Move the `JumpingClock` of that folder's servers on."""
    ahead, new = data_dir / "ahead", data_dir / "ahead.new"
    new.write_text(str(float(ahead.read_text()) + seconds))
    new.replace(ahead)


def jump_to(data_dir, when):
    jump(data_dir, when - FastClock().now() - float((data_dir / "ahead").read_text()))
