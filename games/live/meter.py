"""Measures how busy this process is."""

import asyncio
import time
from collections import deque
from statistics import median
from typing import NamedTuple

from games.live.writer import writer

SAMPLE_SECONDS = 0.25
WINDOW_SECONDS = 4
FEWEST_SAMPLES = 3


class _Sample(NamedTuple):
    at: float
    lag: float
    backlog: float
    moves: int


class Meter:
    """Its figures are medians, so that one stall doesn't count."""

    def __init__(self) -> None:
        self.moves = 0
        self._samples: deque[_Sample] = deque()

    async def run(self) -> None:
        samples = self._samples = deque()
        while True:
            due = time.monotonic() + SAMPLE_SECONDS
            await asyncio.sleep(SAMPLE_SECONDS)
            now = time.monotonic()
            samples.append(_Sample(now, max(0, now - due), writer.backlog, self.moves))
            while len(samples) > FEWEST_SAMPLES and samples[0].at < now - WINDOW_SECONDS:
                samples.popleft()

    @property
    def _has_enough(self) -> bool:
        return len(self._samples) >= FEWEST_SAMPLES

    @property
    def lag(self) -> float:
        """Seconds that the event loop runs late."""
        return median(each.lag for each in self._samples) if self._has_enough else 0

    @property
    def backlog(self) -> float:
        """Seconds that moves wait before they are stored."""
        return median(each.backlog for each in self._samples) if self._has_enough else 0

    @property
    def moves_per_second(self) -> float:
        if not self._has_enough:
            return 0
        first, last = self._samples[0], self._samples[-1]
        return (last.moves - first.moves) / (last.at - first.at)


meter = Meter()
