"""An upgrade brings the matches that 0.2.0 stored into line, on both databases."""

from pathlib import Path

import psycopg
import pytest

from tests.faults.services import Postgres
from tests.support.servers import manage
from tests.support.upgrades import upgraded

pytestmark = pytest.mark.slow

RELEASE = Path(__file__).parents[1] / "fixtures" / "0.2.0"
# Match 1 is rated, 3 has a tap and a call of seat 0's, 5 is a club's, and 6 a tournament's.
AS_STORED = """
    UPDATE games_match SET unrated_because = 'voided' WHERE id = 1;
    UPDATE games_player SET walked_out = TRUE WHERE match_id = 1 AND seat = 0;
    UPDATE games_move SET auto = TRUE WHERE match_id = 3 AND number = 5;
    UPDATE games_move SET number = number + 100 WHERE match_id = 3 AND number > 4;
    INSERT INTO games_move (match_id, number, round, data, auto, at)
        VALUES (3, 5, 0, '{"do": "stand_in", "seat": 0}', FALSE, '2026-12-26 12:00:00');
    UPDATE tournaments_seat SET was_absent = TRUE WHERE number = 1;
"""


def outcomes(execute):
    def rows(query):
        return [tuple(row) for row in execute(query).fetchall()]

    return {
        "void": rows("SELECT id FROM games_match WHERE status = 'void' ORDER BY id"),
        "players": {
            match: rows(
                f"SELECT place, participation FROM games_player WHERE match_id = {match} "
                "ORDER BY seat"
            )
            for match in (1, 3, 6)
        },
        "tallies": rows("SELECT feat, tries, successes FROM games_tally WHERE player_id = 7"),
        "scores": rows("SELECT half_wins, rivals FROM clubs_score ORDER BY id"),
    }


IN_LINE = {
    "void": [(1,)],
    "players": {
        1: [(None, "walked_out"), (None, "")],
        3: [(1, "stand_in"), (2, "")],
        6: [(3, ""), (4, "absent"), (1, ""), (2, "")],
    },
    "tallies": [("tap", 1, 1)],
    "scores": [(0, 2), (2, 2), (4, 2)],
}


def in_sqlite(folder, changes):
    with upgraded("0.2.0", changes, folder) as database:
        return outcomes(database.execute)


def test_in_sqlite(tmp_path):
    assert in_sqlite(tmp_path, AS_STORED) == IN_LINE


def test_a_void_table_becomes_a_void_match(tmp_path):
    found = in_sqlite(tmp_path, "UPDATE tournaments_table SET is_void = TRUE;")
    assert (found["void"], found["players"][6]) == ([(6,)], [(None, "")] * 4)


@pytest.mark.faults
def test_in_postgresql(tmp_path):
    with Postgres() as postgres:
        with psycopg.connect(postgres.url) as connection:
            connection.execute((RELEASE / "postgres.sql").read_text())
        with psycopg.connect(postgres.url, autocommit=True) as connection:
            connection.execute(AS_STORED)
            assert manage(tmp_path, "migrate", DATABASE_URL=postgres.url).returncode == 0
            assert outcomes(connection.execute) == IN_LINE
