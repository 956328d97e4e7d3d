"""What people stored with a release opens whole in this one. Never edit these fixtures."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random
from urllib.request import ProxyHandler, Request, build_opener

import psycopg
import pytest

from games.bench.screen import Screen
from tests.faults.services import Postgres
from tests.support.cast import PASSWORD
from tests.support.servers import Server, manage
from tests.support.sockets import room_socket
from tests.support.visitors import Visitor

RELEASES = sorted((Path(__file__).parents[1] / "fixtures").iterdir())


@pytest.mark.parametrize(
    "release",
    [*(pytest.param(each, marks=pytest.mark.slow) for each in RELEASES[:-1]), RELEASES[-1]],
    ids=lambda path: path.name,
)
def test_a_stored_site_opens(release, tmp_path):
    with closing(sqlite3.connect(tmp_path / "db.sqlite3")) as database:
        database.executescript((release / "database.sql").read_text())
    check_that_it_opens(release, tmp_path)


@pytest.mark.faults
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_site_stored_in_postgresql_opens(release, tmp_path):
    with Postgres() as postgres:
        with psycopg.connect(postgres.url) as connection:
            connection.execute((release / "postgres.sql").read_text())
        check_that_it_opens(release, tmp_path, DATABASE_URL=postgres.url)


def check_that_it_opens(release, tmp_path, **settings):
    expected = json.loads((release / "expected.json").read_text())
    with Server(tmp_path, **settings) as server:
        mina = Visitor(server.url)
        assert mina.post("/accounts/login/", login="Mina", password=PASSWORD) == "/"
        assert set(re.findall(r'href="/matches/(\w+)/"', mina.get("/matches/"))) >= set(
            expected["matches"]
        )
        for slug, name in expected["matches"].items():
            stored = json.loads((release / name).read_text())
            download = json.loads(mina.get(f"/matches/{slug}/record.json"))
            scores = [each.get("scores") for each in download["rounds"]]
            for each in download["rounds"] if release.name == "0.1.0" else ():
                each.pop("scores", None)  # A later key.
            assert download == stored
            sums = [sum(seat) for seat in zip(*filter(None, scores), strict=True)]
            assert sums in ([], expected["totals"][name])
            assert "What I knew" in mina.get(f"/matches/{slug}/replay/?move=9")
        for path, words in expected["pages"].items():
            assert words in mina.get(path), path
        if token := expected.get("token"):
            asking = Request(
                f"{server.url}/api/v1/me", headers={"Authorization": f"Bearer {token}"}
            )
            with build_opener(ProxyHandler({})).open(asking) as answer:
                assert json.load(answer)["name"] == "Mina"

        with room_socket(server.url, expected["room"], mina.cookie("sessionid")) as tab:
            (screen := Screen()).apply(board := tab.recv(10))
            stored_up_to = screen.seen
            tab.send(json.dumps(screen.click(Random(0))))
            while screen.seen == stored_up_to:  # The match in play goes on.
                screen.apply(tab.recv(10))
        assert all(words in board for words in expected["board"])

    verified = manage(tmp_path, "verify", *(release / name for name in expected["totals"]))
    totals = [json.loads(line)["totals"] for line in verified.stdout.splitlines()]
    assert totals == list(expected["totals"].values())


@pytest.mark.slow
def test_an_upgrade_finds_the_walk_outs_and_spent_holds_of_the_first_release(tmp_path):
    with closing(sqlite3.connect(tmp_path / "db.sqlite3")) as database:
        database.executescript((RELEASES[0] / "database.sql").read_text())
        database.executescript("""
            UPDATE games_match SET unrated_because = 'it was not finished.' WHERE id = 3;
            UPDATE games_move SET data = '{"do": "leave", "seat": 1}'
                WHERE match_id = 3 AND number = 2;
            UPDATE games_room SET is_held = 1;
        """)
        assert manage(tmp_path, "migrate").returncode == 0
        rows = database.execute
        assert rows("SELECT started_rated, unrated_because FROM games_match").fetchall() == [
            (1, ""),
            (0, "friendly"),
            (1, "unfinished"),
            (0, "friendly"),
        ]
        assert rows(
            "SELECT match_id, seat FROM games_player WHERE participation = 'walked_out'"
        ).fetchall() == [(3, 1)]
        assert rows("SELECT match_id FROM games_room WHERE is_held").fetchall() == [(4,)]
