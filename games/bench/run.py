"""One run of the benchmark. docs/performance.md has the method and the figures."""

import asyncio
import gc
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass
from itertools import count, cycle, takewhile
from math import ceil
from random import Random
from typing import Any

from django.conf import settings

from games.bench import crowds, slow
from games.bench.load import LoadedTable, connected, play, tabs_of
from games.bench.pages import Pages
from games.bench.probe import probe_home
from games.bench.servers import Site
from games.bench.strains import STRAINS, Figures

SEATS = 4
WARM_UP_RATE = 200
RESTART_PATIENCE_SECONDS = 120


@dataclass(frozen=True)
class Load:
    tables: int = 25
    rate: int = 50
    seconds: int = 10
    warm_up: int = 800
    idle: int = 1000
    heartbeat: bool = False
    experts: int = 0
    restart: bool = False
    strain: str | None = None
    slow_matches: int = 0  # For a strain of them, if not its usual number.
    languages: int = 1
    crowd: int | None = None
    crowd_seconds: int | None = None


async def measure(site: Site, load: Load) -> Figures:
    slow_matches = load.slow_matches or slow.USUAL_MATCHES.get(load.strain or "", 0)
    if load.strain == slow.WAITING:
        waiting = asyncio.ensure_future(slow.waiting(site, slow_matches, load.seconds))
        home = await probe_home(site, waiting, pause=10)  # Seldom, as an idle site is measured.
        return waiting.result() | home
    if load.strain == slow.DUE:
        site.call(slow.fill, slow.DUE, slow_matches)
    seated = site.seat(
        busy=load.tables,
        idle=ceil(load.idle / SEATS),
        experts=load.experts,
        strain=load.strain,
        crowd=load.crowd,
    )
    for about in seated["busy"]:
        about["cookies"] = _in_languages(about["cookies"], load.languages)
    random, heartbeat = Random(0), load.heartbeat or load.restart
    async with AsyncExitStack() as stack:

        async def open_tables(kind: str) -> list[LoadedTable]:
            return await stack.enter_async_context(
                connected(site, seated[kind], heartbeat=heartbeat)
            )

        tables = await open_tables("busy")
        if practice := await open_tables("experts"):
            stack.callback(asyncio.create_task(play(practice, 10, count(), random)).cancel)
        await play(tables, WARM_UP_RATE, range(load.warm_up), random)
        for review in seated["reviews"]:
            await Pages(site.urls[0], review["cookies"][0]).get(review["path"])
        gc.collect()
        gc.freeze()  # This process's own pauses would be counted as the server's.
        figures = await _steady_play(site, tables, load, random)
        if load.strain:
            figures |= await _under_strain(site, tables, load, seated["strain"], random)
        if load.restart:
            figures |= await _restart(site, tables, load, random)
        await open_tables("idle")
        return figures | {"rss_mb": round(site.memory_mb())}


def _in_languages(cookies: list[str], how_many: int) -> list[str]:
    codes = cycle(code for code, _name in settings.LANGUAGES[:how_many])
    return [f"{cookie}; {settings.LANGUAGE_COOKIE_NAME}={next(codes)}" for cookie in cookies]


async def _steady_play(
    site: Site, tables: list[LoadedTable], load: Load, random: Random
) -> Figures:
    def totals() -> tuple[float, int, int]:
        tabs = tabs_of(tables)
        received, wire = sum(t.bytes for t in tabs), sum(t.socket.wire_bytes for t in tabs)
        return site.cpu_seconds(), received, wire

    before = totals()
    times = sorted(await play(tables, load.rate, range(load.rate * load.seconds), random))
    cpu, received, wire = (end - start for start, end in zip(before, totals(), strict=True))
    return {
        "moves": len(times),
        "cpu_ms_per_move": round(1000 * cpu / len(times), 2),
        "p50_ms": round(1000 * times[len(times) // 2], 2),
        "p99_ms": _p99_ms(times),
        "bytes_per_move_per_client": round(received / len(times) / SEATS),
        "wire_bytes_per_move_per_client": round(wire / len(times) / SEATS),
    }


def _p99_ms(times: list[float]) -> float:
    return round(1000 * sorted(times)[ceil(len(times) * 0.99) - 1], 2)


async def _play_during(
    event: asyncio.Future[Any], tables: list[LoadedTable], load: Load, random: Random
) -> list[float]:
    turns = takewhile(lambda number: number == 0 or not event.done(), count())
    return await play(tables, load.rate, turns, random)


async def _under_strain(
    site: Site, tables: list[LoadedTable], load: Load, seated: list[dict[str, Any]], random: Random
) -> Figures:
    """The tables play on while something else is done to the site."""
    assert load.strain
    strains = STRAINS | {slow.DUE: slow.falling_due}
    strain = asyncio.ensure_future(
        crowds.gather(crowd, site, seated[0], load.crowd_seconds)
        if (crowd := crowds.find(load.strain))
        else strains[load.strain](site, tables, seated)
    )
    home = asyncio.create_task(probe_home(site, strain))
    playing = asyncio.create_task(_play_during(strain, tables, load, random))
    peak = 0.0
    while not strain.done():
        peak = max(peak, site.memory_mb())
        await asyncio.wait([strain], timeout=0.25)
    times = await playing
    figures = strain.result() | await home
    return figures | {
        "strained_p99_ms": _p99_ms(times),
        "strained_max_ms": round(1000 * max(times), 2),
        "strained_rss_mb": round(peak),
        "sockets_dropped": sum(tab.drops for tab in tabs_of(tables)),
    }


async def _restart(site: Site, tables: list[LoadedTable], load: Load, random: Random) -> Figures:
    """From `kill -9` until every socket has its screen again. Tables play as they come back."""
    tabs = tabs_of(tables)

    async def recover() -> float:
        killed_at = time.perf_counter()
        await asyncio.to_thread(site.restart)
        while (waited := time.perf_counter() - killed_at) < RESTART_PATIENCE_SECONDS:
            if all(tab.live.is_set() for tab in tabs):
                break
            await asyncio.wait([playing], timeout=0.1)
        return waited

    recovery = asyncio.create_task(recover())
    playing = asyncio.create_task(_play_during(recovery, tables, load, random))
    seconds = await recovery
    back = sum(tab.live.is_set() for tab in tabs)
    await playing
    return {"restart_seconds": round(seconds, 1), "sockets": len(tabs), "sockets_back": back}
