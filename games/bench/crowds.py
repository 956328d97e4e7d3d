"""The strains in which a crowd uses one feature. Each feature has its own, in `strain.py`."""

import asyncio
import gc
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any, NamedTuple, TypeVar

from django.utils.module_loading import import_string

from accounts.models import User
from config.runtime.hooks import Hook
from games.bench.person import Person
from games.bench.servers import Site

P = TypeVar("P", bound=Person)
Figures = dict[str, float]

# From each strain's name to the dotted path of its `Crowd`, so that a server never imports one.
BENCH_STRAINS = Hook[Mapping[str, str]]("bench_strains")


class Scene(NamedTuple):
    site: Site
    cookies: list[str]
    paths: Mapping[str, str]  # From `prepare`.
    seconds: float

    def people(self, kind: type[P]) -> list[P]:
        urls = self.site.urls
        return [kind(urls[n % len(urls)], cookie) for n, cookie in enumerate(self.cookies)]


class Crowd(NamedTuple):
    people: int
    seconds: int  # Over which they arrive.
    run: Callable[[Scene], Awaitable[Figures]]
    # Runs with the site's database, and gives the addresses of what it made there.
    prepare: Callable[[Sequence[User]], Mapping[str, str]] = lambda users: {}


def names() -> list[str]:
    return [name for strains in BENCH_STRAINS for name in strains]


def find(name: str | None) -> Crowd | None:
    return next(
        (import_string(each[name]) for each in BENCH_STRAINS if name and name in each), None
    )


async def gather(crowd: Crowd, site: Site, about: dict[str, Any], seconds: int | None) -> Figures:
    cpu, start = site.cpu_seconds(), time.perf_counter()
    gc.disable()  # This process's own pauses would be counted as the server's.
    try:
        scene = Scene(site, about["cookies"], about["paths"], seconds or crowd.seconds)
        figures = await crowd.run(scene)
    finally:
        gc.enable()
    share = (site.cpu_seconds() - cpu) / (time.perf_counter() - start)
    return figures | {"cpu_percent": round(100 * share)}


@asynccontextmanager
async def arriving(
    people: Sequence[P], seconds: float, act: Callable[[P], Coroutine[Any, Any, None]]
) -> AsyncIterator[None]:
    """The block begins once the last has set out, and they all go when it ends."""
    start, running = time.perf_counter(), []
    async with asyncio.TaskGroup() as tasks:
        for number, person in enumerate(people):
            await asyncio.sleep(start + seconds * number / len(people) - time.perf_counter())
            running.append(tasks.create_task(act(person)))
        yield
        for task in running:  # One after another, as they came.
            task.cancel()
            await asyncio.wait([task])


async def seconds_until(condition: Callable[[], object], patience: float) -> float:
    """Or until patience runs out, so that a run which goes badly still gives its figures."""
    start = time.perf_counter()
    while not condition() and time.perf_counter() - start < patience:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    return round(time.perf_counter() - start, 1)


def tally(people: Sequence[Person]) -> Figures:
    return {
        "people": len(people),
        "told_full": sum(each.was_told_full for each in people),
        "requests": sum(each.browser.requests for each in people),
        "failures": sum(each.failures for each in people),
    }
