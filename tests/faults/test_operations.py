"""Backups, the move to PostgreSQL, and life behind the HTTPS proxy, on real servers."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from random import Random

import psycopg
import pytest

from games.rooms.views.room import WRONG_CODES
from tests.faults.players import seat_table
from tests.faults.services import Caddy, Postgres
from tests.support.servers import FAST, PATIENT, Server, manage
from tests.support.sockets import room_socket
from tests.support.visitors import Visitor
from tests.support.waiting import until

pytestmark = pytest.mark.faults


async def play(players, server, meanwhile=None):
    """To the end, or else only while something is done in the middle of the match."""
    playing = [asyncio.create_task(player.play([server.url])) for player in players]
    if meanwhile is None:
        return await asyncio.wait_for(asyncio.gather(*playing), 120)
    await asyncio.to_thread(until, lambda: players[0].screen.seen >= 8, 60)
    seen = players[0].screen.seen
    await asyncio.to_thread(meanwhile)
    assert seen < players[0].screen.seen
    assert not players[0].screen.is_over
    for task in playing:
        task.cancel()
    return seen


def finish_elsewhere(players, server, seen):
    """The same browsers carry on, from no earlier than where they were."""
    for player in players:
        player.shown.clear()
        player.thinking = 0
    asyncio.run(play(players, server))
    assert players[0].shown[0][0] >= seen
    assert Visitor(server.url).post("/new/", nickname="Pia", game="boyo").startswith("/r/")


def succeed(*arguments, **variables):
    run = manage(*arguments, **variables)
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_backup_taken_during_play_restores(database, tmp_path):
    old, new, file = tmp_path / "old", tmp_path / "new", tmp_path / "backup.zip"
    old.mkdir(), new.mkdir()
    with ExitStack() as services:
        before = after = FAST
        if database == "postgresql":
            before, after = (
                FAST | {"DATABASE_URL": services.enter_context(postgres).url}
                for postgres in (Postgres(migrated=True), Postgres())
            )
        with Server(old, **before) as server:
            players = seat_table(server.url, "boink", Random(1), rounds=2, timer=0)
            for player in players:
                player.thinking = 0.5
            seen = asyncio.run(
                play(players, server, lambda: succeed(old, "backup", file, **before))
            )
            assert "Stop it first" in manage(old, "restore", file, **before).stderr
        assert "--replace" in manage(old, "restore", file, **before).stderr
        succeed(new, "restore", file, **after)
        with Server(new, **after) as server:
            finish_elsewhere(players, server, seen)


def test_a_site_moves_from_sqlite_to_postgresql_in_the_middle_of_a_match(tmp_path):
    def everything(**variables):
        rows = json.loads(manage(tmp_path, "dumpdata", **variables).stdout)
        return sorted(rows, key=lambda row: (row["model"], str(row["pk"])))

    with Server(tmp_path, **FAST) as server:
        players = seat_table(server.url, "boyo", Random(2), rounds=3, timer=0)
        for player in players:
            player.thinking = 0.5
        seen = asyncio.run(play(players, server, lambda: succeed(tmp_path, "clear_stale")))
    with Postgres() as postgres:
        succeed(tmp_path, "move_to_postgres", DATABASE_URL=postgres.url)
        assert everything(DATABASE_URL=postgres.url) == everything()
        assert (
            "already has people"
            in manage(tmp_path, "move_to_postgres", DATABASE_URL=postgres.url).stderr
        )
        with Server(tmp_path, DATABASE_URL=postgres.url, **FAST) as server:
            finish_elsewhere(players, server, seen)


def test_behind_the_proxy(tmp_path):
    server = Server(tmp_path)
    with Caddy(f"127.0.0.1:{server.port}") as proxy:
        site = f"https://localhost:{proxy.port}"
        server.variables = {"SITE_URL": site, "TRUSTED_PROXIES": "1"}
        with server:
            succeed(tmp_path, "check", "--deploy", "--fail-level", "WARNING", **server.variables)

            visitor = Visitor(site, proxy.tls)
            room = visitor.post("/new/", nickname="Jo", game="boyo")
            with room_socket(site, room, visitor.cookie("sessionid"), ssl=proxy.tls) as tab:
                assert site + room in tab.recv(10)

            for number in range(WRONG_CODES.most):
                forged = {"X-Forwarded-For": f"127.0.1.{number}"}
                assert proxy.status("/r/AAAAAA/", "127.0.0.2", **forged) == 404
            assert [proxy.status(room, source) for source in ("127.0.0.2", "127.0.0.3")] == [
                429,
                200,
            ]


def test_pages_answer_as_soon_as_postgresql_is_back(tmp_path):
    """However many dead connections the pool was left with."""
    pages, waiting = 7, "SELECT 1 FROM pg_locks WHERE NOT granted"
    with Postgres() as postgres, Server(tmp_path, DATABASE_URL=postgres.url, **PATIENT) as server:
        visitor = Visitor(server.url)
        # Each page waits for the lock on a connection of its own, so the pool has to grow.
        with ThreadPoolExecutor(pages) as crowd, psycopg.connect(postgres.url) as session:
            session.execute("LOCK TABLE games_rating")
            visits = [crowd.submit(visitor.get, "/leaderboard/") for _ in range(pages)]
            until(lambda: session.execute(waiting).rowcount == pages, seconds=60)
        assert all("Leaderboard" in visit.result() for visit in visits)
        postgres.kill()
        postgres.start()
        assert json.loads(visitor.get("/healthz"))["database"] == "ok"
