"""People at slow tables, who come when a push calls them, play their turn and go.

Nothing else brings them, so a step or a push that is lost leaves their match stuck.
"""

import asyncio
import time
from enum import Enum

from games.catalog import GAMES
from games.engine.pace import DAY
from tests.faults.players import Player, fill_lobby
from tests.support.clocks import jump_to
from tests.support.push import ADDRESS
from tests.support.waiting import until

PATIENCE = 120
LEAD = 100  # Seconds of the tables' clock from the last jump until the first turns run out.
FAULTS_IN_A_ROUND = {"boyo": 10, "boink": 20}

# How each kind of push begins.
TURN, REMINDER, MISSED = "It’s your turn", "Your turn in", "You missed a turn"


class FirstTurn(Enum):
    """When a match's first turn is played."""

    PROMPT = "at once"
    LATE = "after the reminder"
    MISSED = "by a stand-in"


class SlowPlayer(Player):
    def __init__(self, visitor, room, seat, random, device):
        super().__init__(visitor, room, seat, random)
        visitor.post_json(ADDRESS, device.subscription)
        self.device, self.thinking = device, 0.5
        self.heeded = set()  # The ids of pushes that they have answered or ignored.
        self.stays = self._has_had_turn = False
        self._copies, self._pushes = 0, {}

    def pushes(self, *beginnings):
        """By id, as a device shows a second copy in place of the first."""
        if len(self.device.posts) > self._copies:
            messages = self.device.messages
            self._copies, self._pushes = len(messages), {each["id"]: each for each in messages}
        return {pk: m for pk, m in self._pushes.items() if m["body"].startswith(beginnings)}

    @property
    def is_on_turn(self):
        plate = self.screen.elements.get(f"plate-{self.seat}")
        return plate is not None and "on-turn" in plate.attributes["class"]

    @property
    def is_done(self):
        """They wait to see their turn, as a first frame may be only a keepalive, or be behind."""
        has_played = self._has_had_turn and not self.is_on_turn
        return self.screen.is_over or (has_played and not self.stays)

    async def come_when_called(self, sites):
        while not self.screen.is_over:
            if (calls := self.pushes(TURN, REMINDER).keys() - self.heeded) or self.stays:
                self.heeded |= calls
                self._has_had_turn = False
                await self.play(sites)
            await asyncio.sleep(0.05)

    def _note(self, frame):
        super()._note(frame)
        self._has_had_turn |= self.is_on_turn


class SlowTable:
    def __init__(self, site, game, rounds, first_turn, push, random):
        room, host, friend = fill_lobby(site, game, rounds, DAY)
        self.first_turn = first_turn
        self.players = [
            SlowPlayer(visitor, room, seat, random, push.device())
            for seat, visitor in enumerate((host, friend))
        ]
        # As its button does. Loading the page would read the host's notice before it was pushed.
        host.post(f"{room}start/", {"HX-Request": "true"})

    def pushes(self, *beginnings):
        return {pk: m for each in self.players for pk, m in each.pushes(*beginnings).items()}

    def ignore(self, beginning):
        """Waits for that push, and gives its time by the tables' clock."""
        [(pk, message)] = until(lambda: self.pushes(beginning), PATIENCE).items()
        for player in self.players:
            player.heeded.add(pk)
        return message["timestamp"] / 1000

    async def play(self, sites, calm):
        async with asyncio.TaskGroup() as group:
            for player in self.players:
                group.create_task(player.come_when_called(sites))
            await calm.wait()
            await self._go_on_unattended()
            for player in self.players:  # The rest would take minutes, a visit at a time.
                player.stays, player.thinking = True, 0

    async def _go_on_unattended(self):
        """Before anyone stays, as an open table would play on even if its task never did."""
        deadline, enough = time.monotonic() + PATIENCE, len(self.pushes(TURN)) + 2
        host = self.players[0].visitor
        while len(self.pushes(TURN)) < enough or (
            self.first_turn is FirstTurn.MISSED and not self.pushes(MISSED)
        ):
            if "Your slow games" not in await asyncio.to_thread(host.get, "/"):
                return
            assert time.monotonic() < deadline, f"{self.players[0].room} is stuck."
            await asyncio.sleep(1)


def seat_slow_tables(servers, push, random, faults):
    """Each game with each `FirstTurn`, so that reminders and timeouts fall due among the faults.

    Call it while no live match is in play, as it makes a day pass.
    """
    rounds = {game: max(1, faults // FAULTS_IN_A_ROUND[game]) for game in GAMES}

    def seat(first_turn):
        return [
            SlowTable(random.choice(servers).url, game, rounds[game], first_turn, push, random)
            for game in GAMES
        ]

    missed = seat(FirstTurn.MISSED)
    began = min(table.ignore(TURN) for table in missed)
    jump_to(servers[0].data_dir, began + DAY / 4)
    late = seat(FirstTurn.LATE)
    for table in late:
        table.ignore(TURN)
    jump_to(servers[0].data_dir, began + DAY - LEAD)
    prompt = seat(FirstTurn.PROMPT)
    for table in missed:
        table.ignore(REMINDER)
    return missed + late + prompt
