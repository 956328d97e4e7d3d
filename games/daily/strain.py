"""`bench --strain daily`: people start today's deal of one game or the other, and play it."""

import asyncio

from django.urls import reverse

from games.bench.crowds import Crowd, Figures, Scene, arriving, seconds_until, tally
from games.bench.person import Person
from games.catalog import GAMES

PATIENCE_SECONDS = 60


class Player(Person):
    has_given_up = False

    async def play(self) -> None:
        deal = reverse("daily_deal", args=[self.random.choice(list(GAMES))])
        await self.insist(reverse("daily"))
        if await self.open(deal, {}):
            await self.carry_on()
        self.has_given_up = True


async def _run(scene: Scene) -> Figures:
    people = scene.people(Player)
    async with arriving(people, scene.seconds, Player.play):
        await seconds_until(
            lambda: all(each.tables or each.has_given_up for each in people), PATIENCE_SECONDS
        )
        await asyncio.sleep(scene.seconds / 2)  # With every table in play.
    return tally(people) | {"seated": sum(bool(each.tables) for each in people)}


CROWD = Crowd(people=300, seconds=60, run=_run)
