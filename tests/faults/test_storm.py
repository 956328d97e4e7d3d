"""Twenty live tables and six slow ones play on through seeded faults, and nothing is lost."""

import asyncio
import json
import os
from collections import defaultdict
from datetime import datetime
from random import Random
from urllib.error import HTTPError

import pytest

from games.catalog import GAMES
from games.engine.acts import ACTS, Entry
from games.engine.match import Match
from games.engine.moves import Move, parse_move
from games.engine.shuffle import Shuffle
from games.engine.table import Table
from games.screens.board import Names
from games.screens.cues import cue_for
from tests.faults import slow_audit
from tests.faults.players import seat_table
from tests.faults.services import Postgres, Redis
from tests.faults.slow_players import seat_slow_tables
from tests.support.cast import PASSWORD
from tests.support.push import PushService
from tests.support.servers import FAST, Server, manage
from tests.support.visitors import Visitor
from tests.support.waiting import until

pytestmark = pytest.mark.faults

TABLES, FAULTS = 20, int(os.environ.get("FAULTS") or 20)
WAVE = 40  # Faults that one set of matches lasts through.
BOTS = frozenset({2, 3})


@pytest.fixture
def push():
    with PushService() as service:
        yield service


@pytest.fixture
def variables(tmp_path, push):
    (tmp_path / "ahead").write_text("0")
    jumping = {"DJANGO_SETTINGS_MODULE": "tests.support.jumping_settings"}
    return FAST | jumping | {"PUSH_SERVICES": push.origin}


def test_two_servers_on_postgresql_and_redis(tmp_path, variables, push):
    with Postgres(migrated=True) as postgres, Redis() as redis:
        shared = variables | {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        with Server(tmp_path, **shared) as one, Server(tmp_path, **shared) as two:
            weather([one, two], [one, two, postgres, redis, None], push, Random(4))


def test_one_server_on_sqlite(tmp_path, variables, push):
    with Server(tmp_path, **variables) as server:
        weather([server], [server, None], push, Random(5))


def test_healthz_follows_each_service_down_and_up(tmp_path):
    def health():
        try:
            return json.loads(visitor.get("/healthz"))
        except HTTPError as error:
            return json.load(error)

    with (
        Postgres(migrated=True) as postgres,
        Redis() as redis,
        Server(tmp_path, DATABASE_URL=postgres.url, REDIS_URL=redis.url) as server,
    ):
        visitor = Visitor(server.url)
        for service, name in ((redis, "channel_layer"), (postgres, "database")):
            service.kill()
            assert health()[name] == "down"
            if service is redis:
                assert (
                    Visitor(server.url).post(
                        "/accounts/signup/", username="Pia", password1=PASSWORD
                    )
                    == "/"
                )
            service.start()
            until(lambda: health() == {"database": "ok", "channel_layer": "ok"}, seconds=60)


def weather(servers, victims, push, random):
    faults = (victims * FAULTS)[:FAULTS]
    random.shuffle(faults)
    for first in range(0, FAULTS, WAVE):
        wave = faults[first : first + WAVE]
        slow = seat_slow_tables(servers, push, Random(first), len(wave))
        tables = [new_table(servers, first + n, max(3, len(wave) // 5)) for n in range(TABLES)]
        asyncio.run(asyncio.wait_for(storm(servers, tables, slow, wave, random), 900))
        audit(servers[0], tables, slow, wave)
    for server in servers:
        assert "A background task failed" not in server.output
        assert "can't go on" not in server.output


def new_table(servers, number, rounds):
    server, game = servers[number % len(servers)], list(GAMES)[number % 2]
    return seat_table(server.url, game, Random(number), rounds, (0, 15, 60)[number % 3])


async def storm(servers, tables, slow, faults, random):
    players = [player for table in tables for player in table]
    slow_players = [player for table in slow for player in table.players]
    sites, calm = [server.url for server in servers], asyncio.Event()
    for player in players:
        player.thinking = 2
    playing = [asyncio.create_task(player.play(sites)) for player in players]
    playing += [asyncio.create_task(table.play(sites, calm)) for table in slow]
    for victim in faults:
        # Strike once play has picked up again, so that every fault lands on moving tables.
        progress = sum(player.screen.seen for player in players) + random.randrange(40, 120)
        while sum(player.screen.seen for player in players) < progress:
            assert sum(not player.screen.is_over for player in players) >= TABLES
            await asyncio.sleep(0.02)
        if victim is None:
            for player in random.sample(players, len(players) // 2) + slow_players:
                player.cut()
        else:
            await asyncio.to_thread(victim.kill)
            await asyncio.sleep(random.random())
            await asyncio.to_thread(victim.start)
    for player in players:
        player.thinking = 0
    calm.set()
    await asyncio.gather(*playing)


def audit(server, live, slow, faults):
    dump = manage(server.data_dir, "dumpdata", "games", "notifications", **server.variables)
    rows = defaultdict(list)
    for row in json.loads(dump.stdout):
        rows[row["model"]].append(row["fields"] | {"pk": row["pk"]})
    tables = [table.players for table in slow] + live
    matches = rows["games.match"][-len(tables) :]
    assert [match["status"] for match in matches] == ["finished"] * len(tables)
    files, logs = [], []
    for match, players in zip(matches, tables, strict=True):
        logs.append(positions := fold(match, rows))
        for player in players:
            check_against_log(player, positions)
        files.append(server.data_dir / f"{match['slug']}.json")
        files[-1].write_text(players[0].visitor.get(f"/matches/{match['slug']}/record.json"))

    for table, match, positions in zip(slow, matches, logs, strict=False):
        slow_audit.check(table, match, positions, rows)
    slow_audit.check_second_copies(slow, faults)

    verdicts = map(json.loads, manage(server.data_dir, "verify", *files).stdout.splitlines())
    for verdict, players, positions in zip(verdicts, tables, logs, strict=True):
        heading = "Total" if len(positions[-1].match.shuffles) > 1 else "Score"
        assert (verdict["ok"], verdict["finished"]) == (True, True)
        for player in players:
            for seat, total in enumerate(verdict["totals"]):
                standing = player.screen.elements[f"standing-{seat}"].text
                assert standing.endswith(f"{heading}{total}".replace("-", "−"))


def fold(match, rows):
    """The table after each stored entry. An entry that is there twice would be illegal."""
    game = GAMES[match["game_key"]]
    seeds = [row["seed"] for row in rows["games.round"] if row["match"] == match["pk"]]
    moves = [row for row in rows["games.move"] if row["match"] == match["pk"]]
    assert [row["number"] for row in moves] == list(range(1, len(moves) + 1))
    positions = [Table(Match(game, match["options"], 4, match["first"]), match["timer"], BOTS)]
    for row in moves:
        data = row["data"]
        move = Move(**data) if data["do"] in ACTS else parse_move(data, game.verbs)
        shuffle = Shuffle(seeds[row["round"]]) if move.do == "deal" else None
        at, due = (
            row[k] and datetime.fromisoformat(row[k]).timestamp() for k in ("at", "deadline")
        )
        entry = Entry(row["number"], move, at, row["auto"], shuffle, due)
        positions.append(positions[-1].replay(entry))
    return positions


def check_against_log(player, positions):
    names = Names(("Host", "Friend", "Pixel", "Gizmo"), player.seat)
    announced = [cue_for(position, names) for position in positions[1:]]
    before = 0
    for seen, cues in player.shown:
        assert before <= seen <= len(announced)
        stored = [cue.text for cue in announced[max(0, min(before, seen - 1)) : seen] if cue]
        assert cues == stored[len(stored) - len(cues) :]
        before = seen
    assert before == len(announced)
    assert sum(len(cues) for _, cues in player.shown) > (0 if positions[0].is_slow else 20)
