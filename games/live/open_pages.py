"""The pages that are connected to this process. One look at the database serves them all."""

import asyncio
import logging
from collections import Counter, defaultdict

from games.live import database
from games.live.page import Page, Report
from games.watches import Watch, Watched, all_watches

logger = logging.getLogger(__name__)

REST_SECONDS = 0.25  # However much news comes, it shares one look.
TOLD_IN_A_TURN = 50  # Of the event loop, which the tables share.
TOLD_OF_ONE_THING = 15  # In a look. Each then makes a request, and hundreds at once stall a move.


class OpenPages:
    """News only makes it look sooner. The rows say what has changed."""

    def __init__(self) -> None:
        self.pages: dict[Page, None] = {}  # The longest without news first.
        self._new: set[Page] = set()
        self._changed: set[str] = set()  # Names of watches.
        self._is_due = asyncio.Event()
        self._known_to_all: dict[str, dict[int, str]] | None = None  # The last look's stamps.

    def hear(self, page: Page, report: Report) -> None:
        page.hear(report)
        self.pages.setdefault(page)
        if page.awaits_stamps:
            self._new.add(page)
            self._is_due.set()

    def remove(self, page: Page) -> None:
        self.pages.pop(page, None)
        self._new.discard(page)

    def look_soon(self, name: str) -> None:
        self._changed.add(name)
        self._is_due.set()

    async def poll(self) -> None:
        for watch in all_watches().values():
            self.look_soon(watch.name)

    async def run(self) -> None:
        self._is_due = asyncio.Event()  # An event belongs to one loop.
        while True:
            await self._is_due.wait()
            self._is_due.clear()
            await self._look()
            await asyncio.sleep(REST_SECONDS)

    async def _look(self) -> None:
        new, changed, self._new, self._changed = self._new, self._changed, set(), set()
        pages, wanted = list(self.pages if changed else new), defaultdict[Watch, set[int]](set)
        for page in pages:
            for watch, pk in page.watched.values():
                if watch.name in changed or page in new:
                    wanted[watch].add(pk)
        stamps = {watch.name: await _stamps(watch, ids) for watch, ids in wanted.items()}
        if stamps == self._known_to_all and not new:
            return
        self._known_to_all = stamps if changed else None
        told = Counter[Watched]()
        for number, page in enumerate(pages, 1):
            if page in self.pages:
                await self._tell(page, page.news_in(stamps), told)
            if number % TOLD_IN_A_TURN == 0:
                await asyncio.sleep(0)

    async def _tell(self, page: Page, news: dict[str, str], told: Counter[Watched]) -> None:
        """What enough pages have been told of is left for the next look."""
        for token in list(news):
            told[watched := page.watched[token]] += 1
            if told[watched] > TOLD_OF_ONE_THING:
                del news[token]
                self._known_to_all = None
                self.look_soon(watched.watch.name)
        if news:
            self.pages[page] = self.pages.pop(page)
            await page.tell(news)


async def _stamps(watch: Watch, ids: set[int]) -> dict[int, str]:
    """Nothing if the look fails, which leaves it to the next poll."""
    try:
        return dict.fromkeys(ids, "") | dict(await database.pages(watch.stamps, ids))
    except database.FAILURES as error:
        logger.warning("Pages are waiting for the database: %s", error)
    except Exception:  # It must cost only its own watch.
        logger.exception("The watch %s failed.", watch.name)
    return {}
