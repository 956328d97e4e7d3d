"""Runs the garbage collector at times that suit card tables."""

import asyncio
import gc
import sys

YOUNG_SECONDS = 0.5
GROWTH = 1.1


def take_over() -> None:
    gc.collect()
    gc.freeze()  # What start-up has loaded is here for good.
    gc.set_threshold(5_000, 10, 1_000)
    _collect_forever(sys.getallocatedblocks())


def collect(settled: int) -> int:
    """`settled` is how many blocks were in use at the lowest since the last full collection.

    Python counts net allocations, so under steady churn it would put off the young objects, and
    then stop every table for them. The old ones take longer, and wait until memory has grown.
    """
    gc.collect(1)
    if (blocks := sys.getallocatedblocks()) <= settled * GROWTH:
        return min(settled, blocks)
    gc.collect()
    return sys.getallocatedblocks()


def _collect_forever(settled: int) -> None:
    asyncio.get_running_loop().call_later(YOUNG_SECONDS, _collect_forever, collect(settled))
