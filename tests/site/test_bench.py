import json

import pytest

from tests.support.servers import manage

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
