"""One run of the benchmark. docs/performance.md has the method and the figures."""

import asyncio
import gc
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle
from math import ceil
from random import Random
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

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
    experts: int = 0


async def measure(site: Site, load: Load) -> dict[str, float]:
    seated = site.seat(busy=load.tables, idle=ceil(load.idle / SEATS), experts=load.experts)
    sites, random = cycle(site.urls), Random(0)
    opened: list[LoadedTable] = []
    side_play = []
    try:
        tables = await _open(seated["busy"], sites, load, opened)
        if practice := await _open(seated["experts"], sites, load, opened):
            # Asked for far more moves than the bots' pace leaves room for. It is cancelled below.
            side_play = [asyncio.create_task(play(practice, 10, 10**6, random))]
        await play(tables, WARM_UP_RATE, load.warm_up, random)
        for review in seated["reviews"]:
            _visit(site.urls[0] + review["path"], review["cookies"][0])
        gc.collect()
        gc.freeze()  # This process's own pauses would be counted as the server's.
        cpu, received, wire = site.cpu_seconds(), _bytes(tables), _wire_bytes(tables)
        times = sorted(await play(tables, load.rate, load.rate * load.seconds, random))
        cpu, received = site.cpu_seconds() - cpu, _bytes(tables) - received
        wire = _wire_bytes(tables) - wire
        await _open(seated["idle"], sites, load, opened)
        return {
            "moves": len(times),
            "cpu_ms_per_move": round(1000 * cpu / len(times), 2),
            "p50_ms": round(1000 * times[len(times) // 2], 2),
            "p99_ms": round(1000 * times[ceil(len(times) * 0.99) - 1], 2),
            "bytes_per_move_per_client": round(received / len(times) / SEATS),
            "wire_bytes_per_move_per_client": round(wire / len(times) / SEATS),
            "rss_mb": round(site.memory_mb()),
        }
    finally:
        for task in side_play:
            task.cancel()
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


def _visit(url: str, cookie: str) -> None:
    build_opener(ProxyHandler({})).open(Request(url, headers={"Cookie": cookie})).close()


def _bytes(tables: list[LoadedTable]) -> int:
    return sum(seat.bytes for table in tables for seat in table.seats)


def _wire_bytes(tables: list[LoadedTable]) -> int:
    return sum(seat.socket.wire_bytes for table in tables for seat in table.seats)
