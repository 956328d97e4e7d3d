import stat
from contextlib import closing

from django.db.utils import ConnectionHandler

from config import environment


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_folder_and_database_that_are_open_to_all_are_made_private(tmp_path, monkeypatch):
    monkeypatch.setenv("DATA_DIR", str(tmp_path))
    files = [tmp_path / f"db.sqlite3{ending}" for ending in ("", "-wal", "-shm")]
    for file in files:
        file.write_text("kept")
        file.chmod(0o644)
    tmp_path.chmod(0o755)
    environment.database(environment.data_dir(tmp_path))
    assert mode_of(tmp_path) == 0o700
    assert [(mode_of(file), file.read_text()) for file in files] == [(0o600, "kept")] * 3


def test_a_shared_folder_stays_shared_with_a_private_database_in_it(tmp_path, monkeypatch):
    monkeypatch.setenv("DATA_DIR", str(tmp_path))
    tmp_path.chmod(0o1777)
    database = environment.database(environment.data_dir(tmp_path))
    assert (mode_of(tmp_path), mode_of(database["NAME"])) == (0o1777, 0o600)


def test_sqlite_syncs_each_commit_to_the_disk_itself(db, tmp_path):
    """With the real settings, as the tests' own database doesn't sync."""
    connection = ConnectionHandler({"default": environment.database(tmp_path)})["default"]
    with closing(connection), connection.cursor() as cursor:
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
