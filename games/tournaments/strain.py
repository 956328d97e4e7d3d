"""`bench --strain tournament`: people enter, play a round, and are led to their next tables."""

import asyncio
import time
from collections.abc import Sequence

from django.urls import reverse

from accounts.models import User
from games.bench.crowds import Crowd, Figures, Scene, arriving, seconds_until, tally
from games.bench.person import Person
from games.catalog import GAMES
from games.tournaments.services import planning

ROUNDS = 2  # The strain ends once everyone has reached a table of the last.
PATIENCE_SECONDS = 600


def _prepare(users: Sequence[User]) -> dict[str, str]:
    tournament = planning.create(
        users[0],
        name="Benchmark Cup",
        game=GAMES["boyo"],
        options={"rounds": 1},
        timer=30,
        round_count=ROUNDS,
        has_final=True,
    )
    return {each: reverse(each, args=[tournament.slug]) for each in ("tournament", "start_round")}


class Entrant(Person):
    think_seconds, call_rate = 1.0, 0.15  # So that a round takes about a minute.
    has_entered = False
    standings = ""

    async def enter(self, path: str) -> None:
        await self.insist(path)
        self.has_entered, self.standings = await self.open(path, {}), path
        await self.carry_on()

    def on_result(self) -> None:
        self.go_on(self.standings)  # That page costs more than staying at the table.


async def _run(scene: Scene) -> Figures:
    people = scene.people(Entrant)

    def have_reached(tables: int) -> bool:
        return all(len(each.tables) >= tables for each in people)

    async def start() -> None:
        """The organiser presses again if the site is full."""
        while not any(each.tables for each in people):
            await people[0].browser.fetch(scene.paths["start_round"], {"after": "0"})
            await seconds_until(lambda: any(each.tables for each in people), 10)

    async with arriving(people, scene.seconds, lambda each: each.enter(scene.paths["tournament"])):
        await seconds_until(lambda: all(each.has_entered for each in people), PATIENCE_SECONDS)
        began = time.perf_counter()
        await asyncio.wait_for(start(), PATIENCE_SECONDS)
        await seconds_until(lambda: have_reached(1), PATIENCE_SECONDS)
        seating = time.perf_counter() - began
        await seconds_until(lambda: have_reached(ROUNDS), PATIENCE_SECONDS)
    return tally(people) | {
        "seated": sum(len(each.tables) >= ROUNDS for each in people),
        "seating_seconds": round(seating, 1),
    }


CROWD = Crowd(people=64, seconds=30, run=_run, prepare=_prepare)
