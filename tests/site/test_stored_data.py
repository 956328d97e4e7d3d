"""What people stored with a release opens whole in this one. Never edit these fixtures.

Nothing that they expect may depend on the date. So in 0.3.0 the sessions, notices, television and
last visits are dated 2126, which is also when its next tournament starts.
"""

import json
import re
import sqlite3
from contextlib import closing
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from random import Random
from urllib.request import ProxyHandler, Request, build_opener
from zipfile import ZipFile

import psycopg
import pytest

from games.bench.screen import Screen
from tests.faults.services import Postgres
from tests.support.cast import PASSWORD
from tests.support.factors import app_code
from tests.support.servers import Server, manage
from tests.support.sockets import room_socket
from tests.support.two_step import SECOND_STEP
from tests.support.visitors import Visitor
from tests.support.waiting import until

RELEASES = sorted((Path(__file__).parents[1] / "fixtures").iterdir())
BACKED_UP = RELEASES[2:]  # The first two have their sites as SQL alone.


@pytest.mark.parametrize(
    "release",
    [*(pytest.param(each, marks=pytest.mark.slow) for each in RELEASES[:-1]), RELEASES[-1]],
    ids=lambda path: path.name,
)
def test_a_stored_site_opens(release, tmp_path):
    with closing(sqlite3.connect(tmp_path / "db.sqlite3")) as database:
        database.executescript((release / "database.sql").read_text())
    check_that_it_opens(release, tmp_path, **key_of(release))


@pytest.mark.faults
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_site_stored_in_postgresql_opens(release, tmp_path):
    with Postgres() as postgres:
        with psycopg.connect(postgres.url) as connection:
            connection.execute((release / "postgres.sql").read_text())
        check_that_it_opens(release, tmp_path, DATABASE_URL=postgres.url, **key_of(release))


@pytest.mark.slow
@pytest.mark.parametrize("release", BACKED_UP, ids=lambda path: path.name)
def test_a_stored_backup_is_restored(release, tmp_path):
    check_that_it_restores(release / "backup.zip", tmp_path)


@pytest.mark.faults
@pytest.mark.parametrize("release", BACKED_UP, ids=lambda path: path.name)
def test_a_stored_backup_of_postgresql_is_restored(release, tmp_path):
    with Postgres() as postgres:
        check_that_it_restores(release / "postgres-backup.zip", tmp_path, DATABASE_URL=postgres.url)


def expected_of(release):
    return json.loads((release / "expected.json").read_text())


def key_of(release):
    """The stored sessions are signed with it. A backup has to bring its own."""
    return {"SECRET_KEY": expected_of(release).get("secret_key", "")}


def check_that_it_restores(backup, tmp_path, **settings):
    restored = manage(tmp_path, "restore", backup, **settings)
    assert restored.returncode == 0, restored.stderr
    check_that_it_opens(backup.parent, tmp_path, **settings)


def check_that_it_opens(release, tmp_path, **settings):
    expected = expected_of(release)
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

        session = mina.cookie("sessionid")
        browsers = {f"sessionid={session}": expected["pages"], **expected.get("browsers", {})}
        for cookie, pages in browsers.items():
            assert not (missing := missing_from(server, cookie, pages)), str(missing)
        tasks_done = expected.get("after_tasks", {})
        until(lambda: not missing_from(server, f"sessionid={session}", tasks_done), every=0.1)
        for path, digest in expected.get("pictures", {}).items():
            assert sha256(fetch(server, path)).hexdigest() == digest
        if token := expected.get("token"):
            answer = fetch(server, "/api/v1/me", Authorization=f"Bearer {token}")
            assert json.loads(answer)["name"] == "Mina"
        if factors := expected.get("second_factor"):
            check_second_factors(server, **factors)

        play_on(server, session, expected["room"], expected["board"])
        if "slow_room" in expected:
            play_on(server, session, expected["slow_room"], expected["slow_board"])

    verified = manage(tmp_path, "verify", *(release / name for name in expected["totals"]))
    totals = [json.loads(line)["totals"] for line in verified.stdout.splitlines()]
    assert totals == list(expected["totals"].values())


def fetch(server, path, **headers):
    request = Request(server.url + path, headers=headers)
    with build_opener(ProxyHandler({})).open(request, timeout=30) as answer:
        return answer.read()


def missing_from(server, cookie, pages):
    """`pages` has each path's words, or a list of them. An export is read for its account."""
    missing = []
    for path, words in pages.items():
        content = fetch(server, path, Cookie=cookie)
        if path == "/my-data.zip":
            with ZipFile(BytesIO(content)) as files:
                content = json.dumps(json.loads(files.read("account.json"))).encode()
        wanted = [words] if isinstance(words, str) else words
        missing += [(path, each) for each in wanted if each not in content.decode()]
    return missing


def check_second_factors(server, name, app_key, used_code, unused_code):
    def sign_in_with(code):
        visitor = Visitor(server.url)
        assert visitor.post("/accounts/login/", login=name, password=PASSWORD) == SECOND_STEP
        return visitor.post(SECOND_STEP, code=code)

    assert sign_in_with(app_code(app_key)) == "/"
    assert sign_in_with(used_code) == SECOND_STEP
    assert sign_in_with(unused_code) == "/"


def play_on(server, session, room, words):
    with room_socket(server.url, room, session) as tab:
        (screen := Screen()).apply(board := tab.recv(10))
        stored_up_to = screen.seen
        move = screen.click(Random(0))
        assert move
        tab.send(json.dumps(move))
        while screen.seen == stored_up_to:
            screen.apply(tab.recv(10))
    assert [each for each in words if each not in board] == []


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
