"""Start times and reminders on PostgreSQL, through kill -9 and schedulers that race."""

import signal

import pytest

from tests.faults.services import Postgres, Redis
from tests.faults.two_processes import PREAMBLE, Site
from tests.support.servers import Server, manage
from tests.support.visitors import Visitor
from tests.support.waiting import until

pytestmark = pytest.mark.faults

IMPORTS = """
import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from games import clock
from games.clubs.services import reminders
from games.notifications.models import Notification
from games.tournaments.models import Tournament
from games.tournaments.services import start_time, tables
from tests.support.groups import *

def race(function):
    list(ThreadPoolExecutor(4).map(lambda _: function(), range(4)))

def report():
    given = Counter(Notification.objects.values_list("kind", flat=True))
    answer(given | Counter(tables=Tournament.objects.get().tables.count()))
"""
SET_UP = """
[mina], people = users("Mina"), guests(9)
club, soon = listed(club_of(mina, *people)), clock.now_datetime() + timedelta(minutes=10)
night_of(club, mina, day=soon.date(), time=soon.time(), zone="UTC")
Night.objects.update(remind_at=clock.now_datetime())
listed(tournament_of(mina, people, club=club, starts_at=soon))
race(reminders.remind_due)
race(start_time.attend_due)
report()
"""
DYING = """
Tournament.objects.update(starts_at=clock.now_datetime())
deal = tables.deal
tables.deal = lambda cup, n, who: (deal(cup, n, who), os.kill(os.getpid(), 9))
start_time.attend_due()
"""
REMINDED = {"night_planned": 9, "night_reminder": 10, "tournament_reminder": 9}


def test_each_is_told_once_and_two_restarted_servers_begin_it_once(tmp_path):
    with Postgres(migrated=True) as postgres, Redis() as redis:
        shared = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        one, two = Server(tmp_path, **shared), Server(tmp_path, **shared)
        site = Site(one, two)
        assert site.ask(IMPORTS + SET_UP) == REMINDED
        with one:
            page = Visitor(one.url).get("/clubs/")
            assert ("Tuesday Club" in page, "Winter Cup" in page) == (True, True)

        killed = manage(tmp_path, "shell", "--command", PREAMBLE + IMPORTS + DYING, **one.variables)
        assert killed.returncode == -signal.SIGKILL
        assert site.ask(IMPORTS + "report()") == REMINDED

        with one, two:
            until(lambda: site.ask(IMPORTS + "report()").get("tables") == 2, seconds=60)
        assert site.ask(IMPORTS + "report()") == REMINDED | {"tournament_round": 9, "tables": 2}
        assert "Traceback" not in one.output + two.output
