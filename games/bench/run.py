"""One run of the benchmark. docs/performance.md has the method and the figures."""

import asyncio
import gc
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle
from math import ceil
from random import Random
from typing import Any

from games.bench.load import LoadedTable, play
from games.bench.servers import Site

SEATS = 4
WARM_UP_RATE = 200


@dataclass(frozen=True)
class Load:
    tables: int = 25
    rate: int = 50
    seconds: int = 10
    warm_up: int = 800
    idle: int = 1000
    heartbeat: bool = False


async def measure(site: Site, load: Load) -> dict[str, float]:
    seated = site.seat(busy=load.tables, idle=ceil(load.idle / SEATS))
    sites, random = cycle(site.urls), Random(0)
    opened: list[LoadedTable] = []
    try:
        tables = await _open(seated["busy"], sites, load, opened)
        await play(tables, WARM_UP_RATE, load.warm_up, random)
        gc.collect()
        gc.freeze()  # This process's own pauses would be counted as the server's.
        cpu, received = site.cpu_seconds(), _bytes(tables)
        times = sorted(await play(tables, load.rate, load.rate * load.seconds, random))
        cpu, received = site.cpu_seconds() - cpu, _bytes(tables) - received
        await _open(seated["idle"], sites, load, opened)
        return {
            "moves": len(times),
            "cpu_ms_per_move": round(1000 * cpu / len(times), 2),
            "p50_ms": round(1000 * times[len(times) // 2], 2),
            "p99_ms": round(1000 * times[ceil(len(times) * 0.99) - 1], 2),
            "bytes_per_move_per_client": round(received / len(times) / SEATS),
            "rss_mb": round(site.memory_mb()),
        }
    finally:
        for table in opened:
            table.close()
        await asyncio.sleep(0)


async def _open(
    seated: list[dict[str, Any]], sites: Iterator[str], load: Load, opened: list[LoadedTable]
) -> list[LoadedTable]:
    tables = [LoadedTable() for _ in seated]
    opened += tables
    for table, about in zip(tables, seated, strict=True):
        await table.open(about, sites, heartbeat=load.heartbeat)
    return tables


def _bytes(tables: list[LoadedTable]) -> int:
    return sum(seat.bytes for table in tables for seat in table.seats)
