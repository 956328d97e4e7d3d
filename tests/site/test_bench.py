import asyncio
import json

import pytest
from django.core.management import call_command

from games.bench import strains
from games.bench.run import Load, measure
from games.bench.servers import running_site
from games.tournaments import strain as tournament_strain
from tests.support.servers import PATIENT, manage

pytestmark = pytest.mark.slow


def test_bench_plays_every_move_and_leaves_your_data_alone(tmp_path):
    small = ["--tables", 4, "--rate", 10, "--seconds", 1, "--warm-up", 8, "--idle", 4]
    figures = json.loads(manage(tmp_path, "bench", "--json", *small).stdout.splitlines()[-1])
    assert figures.pop("moves") > 0
    assert figures.keys() == {
        "cpu_ms_per_move",
        "p50_ms",
        "p99_ms",
        "bytes_per_move_per_client",
        "wire_bytes_per_move_per_client",
        "rss_mb",
    }
    assert min(figures.values()) > 0
    assert not (tmp_path / "db.sqlite3").exists()


def strained(name, capsys):
    small = {"tables": 1, "rate": 2, "seconds": 1, "warm_up": 0, "idle": 0}
    call_command("bench", "--json", strain=name, crowd=4, **small)
    return json.loads(capsys.readouterr().out.splitlines()[-1])


def test_bench_holds_idle_pages_open(monkeypatch, capsys):
    monkeypatch.setattr(strains, "IDLE_SECONDS", 0.5)
    figures = strained("idle-pages", capsys)
    assert (figures["pages"], figures["sockets_dropped"]) == (4, 0)
    assert "pages_cpu_percent" in figures


def test_bench_waits_for_every_bell_and_push_of_a_club(capsys):
    figures = strained("club-notice", capsys)
    assert (figures["told"], figures["failures"], figures["sockets_dropped"]) == (3, 0, 0)
    assert figures["strained_max_ms"] > 0


def test_bench_waits_for_an_admins_changes_to_reach_every_table(capsys):
    figures = strained("admin", capsys)
    assert (figures["failures"], figures["sockets_dropped"]) == (0, 0)
    assert "news_seconds" in figures


def test_bench_sees_each_crowd_through_and_tries_the_home_page(monkeypatch):
    monkeypatch.setattr(tournament_strain, "ROUNDS", 1)
    small = {"tables": 1, "rate": 2, "seconds": 1, "warm_up": 0, "idle": 0, "crowd_seconds": 1}
    served = {"queue": "seated", "club": "up_to_date", "tournament": "seated", "daily": "seated"}
    with running_site(1, PATIENT, by_room=False) as site:  # One for all, as it is slow to start.
        for name, key in served.items():
            figures = asyncio.run(measure(site, Load(strain=name, crowd=4, **small)))
            assert (figures[key], figures["home_visits"] > 0) == (4, True), figures
            faults = "failures", "told_full", "home_failures", "home_full"
            assert not any(figures[each] for each in faults), figures


def slow_strain(folder, name):
    small = ["--tables", 2, "--rate", 5, "--seconds", 1, "--warm-up", 2, "--idle", 0]
    run = manage(folder, "bench", "--json", *small, "--strain", name, "--slow-matches", 6)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout.splitlines()[-1])


def test_bench_measures_a_site_whose_slow_matches_wait(tmp_path):
    figures = slow_strain(tmp_path, "slow-waiting")
    assert figures["slow_matches"] == 6
    assert {"empty_cpu_percent", "waiting_cpu_percent", "waiting_rss_mb"} < figures.keys()


def test_bench_plays_on_while_slow_matches_fall_due(tmp_path):
    figures = slow_strain(tmp_path, "slow-due")
    assert figures["slow_entries_made"] >= figures["slow_matches"] == 6
    assert (figures["sockets_dropped"], figures["strained_max_ms"] > 0) == (0, True)
