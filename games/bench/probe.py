"""A newcomer who keeps trying the home page while the site is under strain."""

import asyncio
import time
from typing import Any

from games.bench.browser import Browser
from games.bench.servers import Site

PAUSE_SECONDS = 0.5


async def probe_home(
    site: Site, during: asyncio.Future[Any], pause: float = PAUSE_SECONDS
) -> dict[str, float]:
    times, full, failures = list[float](), 0, 0
    while not (times and during.done()):
        start = time.perf_counter()
        reply = await Browser(site.urls[0]).open("/")
        times.append(time.perf_counter() - start)
        full += reply.says_full
        failures += reply.status != 200 and not reply.says_full
        await asyncio.wait([during], timeout=pause)
    return {
        "home_visits": len(times),
        "home_max_ms": round(1000 * max(times), 2),
        "home_full": full,
        "home_failures": failures,
    }
