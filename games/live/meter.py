"""Measures how busy this process is."""

import asyncio
import time
from collections import deque
from statistics import median

SAMPLE_SECONDS = 0.25
WINDOW_SECONDS = 4
FEWEST_SAMPLES = 3


class Meter:
    def __init__(self) -> None:
        self.moves = 0
        self._samples: deque[tuple[float, float, int]] = deque()  # When, how late, moves so far.

    async def run(self) -> None:
        self._samples.clear()
        while True:
            due = time.monotonic() + SAMPLE_SECONDS
            await asyncio.sleep(SAMPLE_SECONDS)
            now = time.monotonic()
            self._samples.append((now, max(0, now - due), self.moves))
            while (
                len(self._samples) > FEWEST_SAMPLES and self._samples[0][0] < now - WINDOW_SECONDS
            ):
                self._samples.popleft()

    @property
    def lag(self) -> float:
        """Seconds that the event loop runs late. It is a median, so one stall doesn't count."""
        if len(self._samples) < FEWEST_SAMPLES:
            return 0
        return median(late for _, late, _ in self._samples)

    @property
    def moves_per_second(self) -> float:
        if len(self._samples) < FEWEST_SAMPLES:
            return 0
        (start, _, before), (end, _, after) = self._samples[0], self._samples[-1]
        return (after - before) / (end - start)


meter = Meter()
