"""Tournaments through kill -9, on one process with SQLite and on two with PostgreSQL and Redis."""

import asyncio
import signal
from contextlib import ExitStack, suppress
from http.client import HTTPException
from random import Random
from textwrap import dedent

import pytest

from tests.faults.players import Player
from tests.faults.services import Postgres, Redis
from tests.faults.two_processes import PREAMBLE, Site, signed_in
from tests.support.servers import FAST, Server, manage
from tests.support.visitors import Visitor

pytestmark = pytest.mark.faults

IMPORTS = """
from games.tournaments.models import Tournament
from games.tournaments.services import rounds, tables
from tests.support.groups import *
"""
REPORT = """
cup = Tournament.objects.get()
answer({
    "rounds": [[sorted(each) for each in seating_of(cup, n + 1)] for n in range(cup.round)],
    "points": ranking(cup),
    "matches": list(Match.objects.values_list("status", flat=True)),
    "rooms": Room.objects.count(),
})
"""


@pytest.fixture(params=["one process", "two processes"])
def servers(request, tmp_path):
    with ExitStack() as running:
        variables, count = FAST, 1
        if request.param == "two processes":
            postgres = running.enter_context(Postgres(migrated=True))
            redis = running.enter_context(Redis())
            variables, count = FAST | {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}, 2
        started = [running.enter_context(Server(tmp_path, **variables)) for _ in range(count)]
        yield started
        assert "Traceback" not in "".join(server.output for server in started)


def ask(servers, script):
    return Site(servers[0], servers[-1]).ask(IMPORTS + dedent(script))


class Phone(Visitor):
    """It asks the tournament's page where to go, as that page does, and plays there."""

    def __init__(self, site, path, nickname):
        super().__init__(site)
        self.path, self.is_over = self.post(path, nickname=nickname), False

    def _where(self, site):
        with self._opener.open(f"{site}{self.path}live/", timeout=30) as response:
            self.is_over = b'class="podium"' in response.read()
            return response.headers["HX-Redirect"]

    async def play(self, sites, random):
        room = playing = None
        while not self.is_over:
            with suppress(OSError, HTTPException):
                wanted = await asyncio.to_thread(self._where, random.choice(sites))
                if wanted and wanted != room:
                    playing and playing.cancel()
                    room, playing = (
                        wanted,
                        asyncio.create_task(Player(self, wanted, 0, random).play(sites)),
                    )
            await asyncio.sleep(1)
        playing.cancel()


def test_a_tournament_of_13_with_a_no_show_a_latecomer_and_kills(servers):
    random, sites = Random(13), [server.url for server in servers]
    path = ask(
        servers,
        'answer(tournament_of(*users("Mina"), has_final=True, timer=60).get_absolute_url())',
    )
    _no_show, *phones = (Phone(sites[n % len(sites)], path, f"Player {n:02}") for n in range(12))
    signed_in(servers[0], "Mina").post(f"{path}start/", after=0)
    phones.append(Phone(sites[-1], path, "Late"))
    kills = []

    async def kill_now_and_then():
        while not phones[0].is_over:
            await asyncio.sleep(random.uniform(3, 9))
            kills.append(server := random.choice(servers))
            server.kill()
            await asyncio.to_thread(server.start)

    async def play():
        async with asyncio.timeout(900):
            await asyncio.gather(
                kill_now_and_then(), *(each.play(sites, random) for each in phones)
            )

    asyncio.run(play())
    report = ask(servers, REPORT)
    first, second, [final] = report["rounds"]
    entered = [f"Player {n:02}" for n in range(12)]
    assert sorted(name for table in first for name in table) == entered
    assert sorted(name for table in second for name in table) == ["Late", *entered]
    assert (report["matches"], report["rooms"]) == (["finished"] * 7, 7)
    assert sorted(list(report["points"])[:4]) == final
    assert report["points"]["Player 00"] == 0 < max(report["points"].values())
    assert len(kills) >= 2


def test_a_kill_in_the_middle_of_seating_and_then_a_race_seat_a_round_once(servers):
    for server in servers:
        server.kill()
    ask(servers, """
        finish_round(cup := started(*users("Mina"), guests(13)))
        answer(Tournament.objects.update(break_ends_at=cup.created_at))
    """)  # fmt: skip
    dying = """
import os
deal = tables.deal
tables.deal = lambda cup, n, who: (deal(cup, n, who), n == 2 and os.kill(os.getpid(), 9))
rounds.advance(Tournament.objects.get())
"""
    one = servers[0]
    killed = manage(one.data_dir, "shell", "--command", PREAMBLE + IMPORTS + dying, **one.variables)
    assert killed.returncode == -signal.SIGKILL
    assert ask(servers, REPORT)["rooms"] == 4  # The first round's three, and one whole table.
    ask(servers, """
        from concurrent.futures import ThreadPoolExecutor
        copies = [rounds.due().get() for _ in range(4)]
        answer(list(ThreadPoolExecutor(4).map(rounds.advance, copies)))
    """)  # fmt: skip
    report = ask(servers, REPORT)
    assert [list(map(len, each)) for each in report["rounds"]] == [[5, 4, 4]] * 2
    assert report["rooms"] == 6


@pytest.mark.parametrize("act", ["sign_in", "ban"])
def test_someone_who_goes_while_a_round_is_seated_waits_for_it(act, tmp_path):
    with Postgres(migrated=True) as postgres:
        server = Server(tmp_path, DATABASE_URL=postgres.url)
        entered = ask([server], f"""
            from concurrent.futures import ThreadPoolExecutor
            from django.db import connection, transaction
            from accounts import moderation
            from accounts.signals import guest_signed_in
            from games.tournaments.services.changes import changing
            from tests.support.waiting import until

            mina, otto = users("Mina", "Otto")
            ada, *_ = people = guests(5)
            finish_round(cup := started(mina, people), dealt=False)
            sign_in = transaction.atomic(lambda: guest_signed_in.send(User, guest=ada, user=otto))
            ban = lambda: moderation.sanction(mina, ada, "ban", "Rude", None)

            def is_waiting():
                with connection.cursor() as cursor:
                    cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
                    return cursor.fetchone()

            with changing(cup):
                going = ThreadPoolExecutor().submit({act})
                until(is_waiting)
                rounds.start_next(cup, 1)
            going.result()
            answer([each.user.name for each in rooms(cup)[0].members.all()])
        """)  # fmt: skip
    assert set(entered) == {"Ben", "Cleo", "Dev", "Elif", *(["Otto"] if act == "sign_in" else [])}
