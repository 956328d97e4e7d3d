"""Whole slow matches on two processes that share PostgreSQL and Redis, and are killed."""

import re
from contextlib import ExitStack
from random import Random

import pytest

from games.engine.pace import DAY
from tests.faults.two_processes import PATIENCE, Seat, signed_in, two_servers
from tests.support.clocks import jump
from tests.support.waiting import until

pytestmark = pytest.mark.faults

HOUR = 3600
STANDING = """
from games.matches.services import log
tables = [log.load(match) for match in Match.objects.order_by("pk")]
turns = Notification.objects.filter(kind="slow_turn").values_list("about", "occasion", "user")
answer({
    "deadlines": [table.deadline for table in tables],
    "misses": [list(table.timeouts) for table in tables],
    "waiting": [list(table.waiting_for) for table in tables],
    "statuses": list(Match.objects.values_list("status", flat=True)),
    "turns": len(turns),
    "reminders": Notification.objects.filter(kind="slow_reminder").count(),
})
"""


@pytest.fixture
def site(tmp_path):
    (tmp_path / "ahead").write_text("0")
    with two_servers(tmp_path, DJANGO_SETTINGS_MODULE="tests.support.jumping_settings") as site:
        yield site


def standing_once(site, condition):
    return until(lambda: condition(found := site.ask(STANDING)) and found, PATIENCE, every=1)


def test_turns_run_out_once_and_only_a_whole_outage_is_given_back(site):
    site.ask("""
        people = users("Mina", "Otto")
        for game in ["boyo", "boink"] * 5:
            table(game, *people, bots=1, timer=86400)
        answer(None)
    """)
    first = standing_once(site, lambda now: now["waiting"] == [[0]] * 10)
    site.one.kill()
    jump(site.one.data_dir, 19 * HOUR)
    reminded = standing_once(site, lambda now: now["reminders"] >= 10)
    site.one.start()
    assert site.ask(STANDING) == reminded == first | {"reminders": 10}

    for server in (site.one, site.two):
        server.kill()
    jump(site.one.data_dir, 2 * DAY)
    for server in (site.one, site.two):
        server.start()
    back = standing_once(site, lambda now: min(now["deadlines"]) > max(first["deadlines"]))
    for old, new in zip(first["deadlines"], back["deadlines"], strict=True):
        assert 2 * DAY < new - old < 2 * DAY + HOUR

    jump(site.one.data_dir, 6 * HOUR)
    missed = standing_once(site, lambda now: now["waiting"] == [[1]] * 10)
    assert (missed["misses"], missed["turns"], missed["reminders"]) == ([[0]] * 10, 20, 10)


@pytest.mark.parametrize("game", ["boyo", "boink"])
def test_a_whole_match_by_people_who_come_one_at_a_time_to_different_processes(game, site):
    scene = site.ask(f"""
        room = table("{game}", *users("Mina", "Otto"), bots={1 if game == "boyo" else 6},
                     timer=86400, rounds=2 if "{game}" == "boyo" else 1)
        answer(scene(room))
    """)
    servers, random = {"Mina": site.one, "Otto": site.two}, Random(0)
    homes = {name: signed_in(server, name) for name, server in servers.items()}

    def whose_turn():
        pages = {name: home.get("/") for name, home in homes.items()}
        on_turn = [name for name, page in pages.items() if re.search(">Your turn<", page)]
        return on_turn or ("Your slow games" not in pages["Mina"] and [None])

    visits = 0
    while name := until(whose_turn, PATIENCE, every=0.2)[0]:
        with ExitStack() as closing:
            seat = Seat(servers[name], name, scene, closing)
            while click := seat.screen.click(random, call_rate=0.3):
                seat.send(click["move"], click["seen"])
                until(lambda seat=seat, click=click: moved_or_refused(seat, click), PATIENCE)
        visits += 1
        jump(site.one.data_dir, 3 * HOUR)
        if visits == 3:
            site.one.kill()
            site.one.start()
    end = site.ask(STANDING)
    assert (end["statuses"], end["misses"], end["reminders"]) == (["finished"], [[]], 0)
    assert end["turns"] >= visits > 3


def moved_or_refused(seat, click):
    """A press is refused only if the table has a move of its own, which also moves the screen."""
    seat.catch_up()
    return seat.screen.seen > click["seen"]
