"""Outside bots play on through `kill -9`, by the manual alone, and all that they saw holds."""

import asyncio
import json
from contextlib import suppress
from http.client import HTTPException
from random import Random
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from games.catalog import GAMES
from games.engine.record import record_from, replay
from tests.faults.two_processes import two_servers
from tests.support.bots import starter_bot
from tests.support.servers import FAST, Server, manage
from tests.support.sweeps import preset
from tests.support.waiting import until

pytestmark = pytest.mark.faults

KILLS, STATES_BETWEEN_KILLS = 4, 200
TABLES = [
    {"game": "boink", "options": {"rounds": 4}, "timer": 0},
    {"game": "boyo", "options": {"rounds": 4}, "timer": 30},
    {"game": "boyo", "options": preset(GAMES["boyo"], "cambio") | {"rounds": 4}, "timer": 0},
]


def call(server, token, path, body=None):
    data = None if body is None else json.dumps(body).encode()
    request = Request(f"{server.url}/api/v1/{path}", data, {"Authorization": f"Bearer {token}"})
    with build_opener(ProxyHandler({})).open(request, timeout=30) as response:
        return json.load(response)


def start(server, token, code):
    try:
        return call(server, token, f"rooms/{code}/start", {})
    except HTTPError as refusal:
        return "under way" in json.load(refusal)["error"]  # Only the answer was lost.
    except (OSError, HTTPException):
        return False


def create_bot(server, name):
    made = manage(server.data_dir, "create_bot", name, **server.variables)
    assert made.returncode == 0, made.stderr
    return made.stdout.splitlines()[-1]


class Bot:
    def __init__(self, token, code, random):
        self.token, self.code, self.random = token, code, random
        self.sockets = []  # The states that came on each.
        self.last = {"over": False}
        self.sent = None

    @property
    def heard(self):
        return sum(map(len, self.sockets))

    async def play(self, servers):
        headers = {"Authorization": f"Bearer {self.token}"}
        while not self.last["over"]:
            site = self.random.choice(servers).url.replace("http", "ws")
            url = f"{site}/api/v1/rooms/{self.code}/socket"
            with suppress(OSError, WebSocketException):
                async with connect(url, additional_headers=headers, proxy=None) as socket:
                    await self._play_on(socket)
            await asyncio.sleep(0.2)

    async def _play_on(self, socket):
        self.sockets.append(states := [])
        if self.sent:  # It can't know whether this arrived.
            await socket.send(self.sent)
        async for text in socket:
            if (state := json.loads(text))["type"] != "state":
                continue
            states.append(state)
            self.last = state
            if state["over"]:
                return
            if state["waiting"]:
                kind = self.random.choice(sorted({move["do"] for move in state["legal"]}))
                move = self.random.choice([each for each in state["legal"] if each["do"] == kind])
                answer = {"match": state["match"], "seen": state["number"], "move": move}
                self.sent = json.dumps(answer)
                await socket.send(self.sent)

    def check(self, record):
        rounds = [
            [{k: v for k, v in move.items() if k not in ("at", "auto")} for move in each["moves"]]
            for each in record["rounds"]
        ]
        numbers = [state["number"] for states in self.sockets for state in states]
        assert numbers == sorted(numbers)
        for states in filter(None, self.sockets):
            recorded = [
                (index, move)
                for index in range(states[0]["round"], len(rounds))
                for move in rounds[index]
            ]
            seen = [(each["round"], each["move"]) for state in states for each in state["events"]]
            assert seen == (recorded if states[-1]["over"] else recorded[: len(seen)])
        assert self.last["totals"] == list(replay(record_from(record), GAMES).totals)


def play_through_kills(servers):
    server, random, bots = servers[0], Random(16), []
    host, friend = create_bot(server, "Host"), create_bot(server, "Friend")
    codes = [call(server, host, "rooms", each | {"bots": ["Regular"]})["code"] for each in TABLES]
    for code in codes:
        call(server, friend, f"rooms/{code}/join", {})

    async def keep_playing(code, killing):
        while not killing.done():
            await asyncio.to_thread(
                until, lambda: start(random.choice(servers), host, code), 120, 0.2
            )
            bots.extend(pair := [Bot(token, code, random) for token in (host, friend)])
            await asyncio.gather(*(bot.play(servers) for bot in pair))

    def kill_now_and_then():
        for _ in range(KILLS):
            goal = sum(bot.heard for bot in bots) + STATES_BETWEEN_KILLS
            until(lambda: sum(bot.heard for bot in bots) > goal, seconds=120)  # noqa: B023
            victim = random.choice(servers)
            victim.kill()
            victim.start()

    async def everything():
        killing = asyncio.create_task(asyncio.to_thread(kill_now_and_then))
        async with asyncio.timeout(600):
            await asyncio.gather(killing, *(keep_playing(code, killing) for code in codes))

    asyncio.run(everything())
    assert sum(len(bot.sockets) for bot in bots) > len(bots)
    for bot in bots:
        bot.check(call(server, bot.token, f"matches/{bot.last['match']}"))
    climb_through_a_kill(servers)
    assert not any("Traceback" in each.output for each in servers)


def climb_through_a_kill(servers):
    """The starter bot finds its own way back, and every ladder match that it finishes counts."""
    server = servers[0]
    token = create_bot(server, "Starter")

    def played():
        return call(server, token, "matches")["matches"]

    def wait_for(count):
        until(lambda: len(played()) >= count, seconds=240, every=0.5)  # Within the API's limit.

    with starter_bot(server.url, token, ladder="boyo,boink"):
        wait_for(1)
        server.kill()
        server.start()
        wait_for(len(played()) + 2)
    assert all(match["rated"] for match in played())


def test_one_server_on_sqlite(tmp_path):
    with Server(tmp_path, **FAST) as server:
        play_through_kills([server])


def test_two_servers_on_postgresql_and_redis(tmp_path):
    with two_servers(tmp_path) as site:
        play_through_kills([site.one, site.two])
