"""`bench --strain queue`: people join the queue, confirm when they are called, and play."""

import asyncio
import re

from django.urls import reverse

from games.bench.browser import Headers
from games.bench.crowds import Crowd, Figures, Scene, arriving, seconds_until, tally
from games.bench.person import HTMX, RETRY_SECONDS, Person, hidden_fields
from games.bench.watching import Element, Watching
from games.matchmaking.services.groups import FEWEST

PATIENCE_SECONDS = 120
ANSWER_SECONDS = 1, 3

_ACCEPT = re.compile(r'hx-post="(/find/accept/\d+/)"')


class Seeker(Person):
    has_joined = has_confirmed = is_out = False

    @property
    def is_waiting(self) -> bool:
        return not (self.tables or self.is_out)

    @property
    def is_stranded(self) -> bool:
        """They confirmed, and their page shows neither a table nor that the site is full."""
        is_told = "The site is full" in self.shown("queue")
        return self.has_confirmed and not (self.tables or is_told)

    async def seek(self) -> None:
        """Someone whose press is refused gives up."""
        await self.insist(reverse("find"))
        await self.open(reverse("find"), {})
        self.has_joined = self.browser.path != reverse("find") or 'id="ticket"' in self.page
        self.is_out = not self.has_joined
        if self.has_joined:
            await self.carry_on()

    def on_page(self, watching: Watching) -> None:
        watching.ask_unprompted()

    async def ask(self, element: Element) -> float | None:
        """As `queue.js` does, with a press on any call."""
        if element.get("id") != "queue":
            return await super().ask(element)
        if self.is_out or not await self._post(element["data-look"]):
            return None if self.is_out else RETRY_SECONDS
        if button := _ACCEPT.search(self.shown("queue")):
            await asyncio.sleep(self.random.uniform(*ANSWER_SECONDS))
            self.has_confirmed = True
            await self._post(button[1], HTMX)
        return None

    async def _post(self, path: str, headers: Headers | None = None) -> bool:
        reply = await self.fetch(path, hidden_fields(self.shown("queue"), "ticket"), headers)
        if reply.status == 200 and reply.text:
            self.parts["queue"], self.is_out = reply.text, 'id="ticket"' not in reply.text
        return reply.status < 500


async def _run(scene: Scene) -> Figures:
    people = scene.people(Seeker)

    def is_settled() -> bool:
        left = [each for each in people if each.is_waiting]
        return len(left) < FEWEST and not any(each.has_confirmed for each in left)

    async with arriving(people, scene.seconds, Seeker.seek):
        seconds = await seconds_until(is_settled, PATIENCE_SECONDS)
    return tally(people) | {
        "joined": sum(each.has_joined for each in people),
        "confirmed": sum(each.has_confirmed for each in people),
        "seated": sum(bool(each.tables) for each in people),
        "stranded": sum(each.is_stranded for each in people),
        "settling_seconds": seconds,
    }


CROWD = Crowd(people=1000, seconds=30, run=_run)
