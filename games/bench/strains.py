"""What `bench --strain` does to the site while its tables play. `seating.py` prepares each."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from itertools import cycle
from random import Random
from typing import Any
from uuid import uuid4

from config.runtime.server.throttle import PER_SECOND
from games.bench.load import LoadedTable, connected, play, tabs_of
from games.bench.open_pages import left_open
from games.bench.pages import Pages
from games.bench.push_service import taking_pushes
from games.bench.servers import Site

PASSWORD = "a benchmark's password"
SECONDS = 20
ROOMS_EACH = 125
LINES_A_SECOND = 17
SURGE_RATE = 1000
IDLE_SECONDS = 104  # Long enough for each page's heartbeat, and two of the server's pings.
NOTICE_PATIENCE_SECONDS = 300

Figures = dict[str, float]
Seated = list[dict[str, Any]]
Tables = list[LoadedTable]


async def _at_rate(rate: int, act: Callable[[], Awaitable[Any]]) -> list[Any]:
    start, begun = time.perf_counter(), []
    for number in range(rate * SECONDS):
        await asyncio.sleep(start + number / rate - time.perf_counter())
        begun.append(asyncio.ensure_future(act()))
    return list(await asyncio.gather(*begun))


async def _post_at_once(site: Site, path: str, forms: list[dict[str, str]]) -> Figures:
    answers = await asyncio.gather(*(Pages(site.urls[0]).post(path, **form) for form in forms))
    return {"failures": sum(answer.status != 302 for answer in answers)}


async def sign_ins(site: Site, tables: Tables, seated: Seated) -> Figures:
    forms = [{"login": each["name"], "password": PASSWORD} for each in seated]
    return await _post_at_once(site, "/accounts/login/", forms)


async def sign_ups(site: Site, tables: Tables, seated: Seated) -> Figures:
    forms = [{"username": f"u{uuid4().hex[:12]}", "password1": PASSWORD} for _ in range(30)]
    return await _post_at_once(site, "/accounts/signup/", forms)


async def uploads(site: Site, tables: Tables, seated: Seated) -> Figures:
    """Sent in full, by a client that doesn't stop to hear the refusal."""
    pages = Pages(site.urls[0])
    answers = [
        await pages.send("POST", "/import/", bytes(100_000_000)),
        await pages.send("POST", "/new/", b"game=boyo&nickname=" + b"x" * 7_000_000),
    ]
    return {"failures": sum(answer.status != 413 for answer in answers)}


async def rooms(site: Site, tables: Tables, seated: Seated) -> Figures:
    """Each person opens a room, connects to it and leaves, over and over."""

    async def come_and_go(cookie: str, times: int) -> int:
        pages, failures = Pages(site.urls[0], cookie), 0
        for _ in range(times):
            answer = await pages.post("/new/", game="boyo")
            if answer.status == 302:
                about = {"path": answer.location, "cookies": [cookie]}
                async with connected(site, [about], heartbeat=False):
                    answer = await pages.post(f"{answer.location}leave/")
            failures += answer.status != 302
        return failures

    figures: Figures = {"failures": 0}
    for key, times in (("early_rss_mb", ROOMS_EACH // 5), ("late_rss_mb", ROOMS_EACH * 4 // 5)):
        people = (come_and_go(each["cookies"][0], times) for each in seated)
        figures["failures"] += sum(await asyncio.gather(*people))
        figures[key] = round(site.memory_mb())
    return figures


async def chat(site: Site, tables: Tables, seated: Seated) -> Figures:
    async with connected(site, seated, heartbeat=True) as [room]:
        talkers = cycle(enumerate(Pages(site.urls[0], each) for each in seated[0]["cookies"]))

        def say() -> Awaitable[Any]:
            number, pages = next(talkers)
            return pages.post(f"{room.path}say/", text=f"This is line {number}, about the match.")

        answers = await _at_rate(LINES_A_SECOND, say)
    return {"failures": sum(answer.status != 204 for answer in answers)}


async def clicks(site: Site, tables: Tables, seated: Seated) -> Figures:
    """Each socket sends an illegal move as often as it is allowed to."""
    async with connected(site, seated, heartbeat=False) as pestered:
        tabs = tabs_of(pestered)
        match = {tab: int(tab.screen.elements["screen"].attributes["data-match"]) for tab in tabs}
        turns = cycle(tabs)

        def click() -> Awaitable[None]:
            tab, move = next(turns), {"do": "discard"}
            return tab.send(json.dumps({"match": match[tab], "seen": tab.seen, "move": move}))

        cpu = site.cpu_seconds()
        await _at_rate(PER_SECOND * len(tabs), click)
        share = (site.cpu_seconds() - cpu) / SECONDS
    return {"cpu_percent": round(100 * share), "refusals": sum(tab.refusals for tab in tabs)}


async def admin(site: Site, tables: Tables, seated: Seated) -> Figures:
    """The banner is saved. So then is a bot profile, and a second banner shows that it has come."""
    [about] = seated
    pages, answers = Pages(site.urls[0], about["cookies"][0]), []

    async def seconds_to_show_banner() -> float:
        start, banner = time.perf_counter(), uuid4().hex
        form = about["switches"] | {"banner": banner}
        answers.append(await pages.post("/admin/accounts/siteswitches/1/change/", **form))
        for tab in tabs_of(tables):
            while not tab.screen.shows(banner):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        return time.perf_counter() - start

    async with asyncio.timeout(NOTICE_PATIENCE_SECONDS):
        first, profile = await seconds_to_show_banner(), about["profile"]
        path = f"/admin/games/botprofile/{profile['id']}/change/"
        answers.append(await pages.post(path, **profile | {"boldness": 0.55}))
        second = await seconds_to_show_banner()
    return {
        "failures": sum(answer.status != 302 for answer in answers),
        "news_seconds": round(max(first, second), 1),
    }


async def download(site: Site, tables: Tables, seated: Seated) -> Figures:
    def fetch() -> Figures:
        pages, start = Pages(site.urls[0], seated[0]["cookies"][0]), time.perf_counter()
        with closing(pages.begin("GET", "/matches/all.zip")) as response:
            response.read(1)
            first = time.perf_counter() - start
            response.read()
        whole = time.perf_counter() - start
        return {"first_byte_seconds": round(first, 2), "download_seconds": round(whole, 1)}

    return await asyncio.to_thread(fetch)


async def surge(site: Site, tables: Tables, seated: Seated) -> Figures:
    """The tables play as fast as they can, and then ease off. Newcomers try to start matches."""
    newcomers = cycle(Pages(site.urls[0], each["cookies"][0]) for each in seated)

    async def is_refused() -> bool:
        answer = await next(newcomers).post("/play/", game="boyo", bots=1, profile="Regular")
        return "The site is full" in answer.text

    refusals, times = await asyncio.gather(
        _at_rate(1, is_refused), play(tables, SURGE_RATE, range(SURGE_RATE * SECONDS), Random(1))
    )
    eased_at = time.perf_counter()
    while await is_refused():  # noqa: ASYNC110
        await asyncio.sleep(0.5)
    return {
        "surge_moves_per_second": round(len(times) / SECONDS),
        "refusals": sum(refusals),
        "recovery_seconds": round(time.perf_counter() - eased_at, 1),
    }


async def idle_pages(site: Site, tables: Tables, seated: Seated) -> Figures:
    """What the pages add to the site's use of a core."""

    async def percent() -> float:
        cpu = site.cpu_seconds()
        await asyncio.sleep(IDLE_SECONDS)
        return 100 * (site.cpu_seconds() - cpu) / IDLE_SECONDS

    without = await percent()
    async with left_open(site, seated[0]["cookies"]) as pages:
        added = await percent() - without
    return {"pages": len(pages), "pages_cpu_percent": round(added, 1)}


async def club_notice(site: Site, tables: Tables, seated: Seated) -> Figures:
    """One member opens a table. Each of the others has a page open, and a device that is pushed."""
    sender, *readers = seated[0]["cookies"]
    async with (
        asyncio.timeout(NOTICE_PATIENCE_SECONDS),
        taking_pushes(site.push_listener) as pushes,
        left_open(site, readers) as pages,
    ):
        start = time.perf_counter()
        answer = await Pages(site.urls[0], sender).post(seated[0]["notice"])
        for page in pages:
            await page.has_news.wait()
        rung = time.perf_counter() - start
        for _ in readers:
            await pushes.get()
        pushed = time.perf_counter() - start
    return {
        "failures": int(answer.status != 302),
        "told": len(readers),
        "bells_seconds": round(rung, 2),
        "pushes_seconds": round(pushed, 1),
    }


STRAINS: dict[str, Callable[[Site, Tables, Seated], Awaitable[Figures]]] = {
    "sign-ins": sign_ins,
    "sign-ups": sign_ups,
    "uploads": uploads,
    "admin": admin,
    "rooms": rooms,
    "chat": chat,
    "clicks": clicks,
    "download": download,
    "surge": surge,
    "idle-pages": idle_pages,
    "club-notice": club_notice,
}
