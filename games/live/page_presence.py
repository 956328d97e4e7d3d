"""Keeps this process's open pages in step with the site's record of who is where."""

from collections.abc import Collection

from games import clock
from games.live import database
from games.live.page import Page
from games.rooms.services import presence
from games.rooms.services.presence import Attendee


class Roster:
    """One list of people, which is written only when it changes or would go stale."""

    def __init__(self, source: str, renew_after: float, *, lingers: bool) -> None:
        self._source, self._renew_after, self._lingers = source, renew_after, lingers
        self._here: set[Attendee] = set()
        self._reported_at = 0.0

    async def report(self, here: set[Attendee]) -> None:
        now = clock.now()
        if here != self._here or (here and now - self._reported_at >= self._renew_after):
            left = dict.fromkeys(self._here - here, self._reported_at) if self._lingers else {}
            await database.pages(presence.report, self._source, here, left)
            self._here, self._reported_at = here, now


class PagePresence:
    def __init__(self) -> None:
        # Someone who goes from one page to the next has no socket for a moment, so these linger.
        self._online = Roster("pages", presence.ON_A_PAGE_FOR / 3, lingers=True)
        self._watching = Roster("watches", 1, lingers=True)
        self._looking = Roster("looks", 1, lingers=False)

    async def report(self, pages: Collection[Page]) -> None:
        now = clock.now()
        known = [(page, page.user_id) for page in pages if page.user_id]
        await self._looking.report(
            {(page.place, pk) for page, pk in known if page.looking_until > now}
        )
        await self._watching.report({(place, pk) for page, pk in known for place in page.places})
        await self._online.report({(presence.ANY_PAGE, pk) for _page, pk in known})
