from django.db import connection


def test_sqlite_syncs_each_commit_to_the_disk_itself(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
