"""“Download all” reads many matches together."""

import json
from datetime import UTC, timedelta
from io import BytesIO
from zipfile import ZipFile

from django.db import connection
from django.db.models import F

from games.history.services import exports
from games.matches.services import records
from games.models import Move
from tests.support.cast import play_out, stacked, table


def files_of(user):
    files = ZipFile(BytesIO(b"".join(exports.archive(user, UTC, with_account=False))))
    return {name: files.read(name) for name in files.namelist()}


def played(*people, count):
    rooms = [table(("boyo", "boink")[n % 2], *people, bots=1, rounds=1) for n in range(count)]
    for room in rooms:
        play_out(room)
    return [room.match for room in rooms]


def test_each_batch_takes_four_queries_and_gives_the_files_of_single_downloads(
    mina, otto, monkeypatch, django_assert_num_queries
):
    matches = played(mina, otto, count=3)
    monkeypatch.setattr(exports, "BATCH", 2)
    with django_assert_num_queries(1 + 2 * 4):
        files = files_of(mina)
    assert list(files.items()) == [
        (f"matches/{exports.file_name(match, UTC)}", records.encode(records.record_of(match)))
        for match in reversed(matches)
    ]


def test_a_move_is_written_the_same_however_the_database_orders_its_keys(mina, otto):
    deal = stacked("5S 2S", "5H 9S", "3S 4H")
    room = table(
        "boink", mina, otto, bots=1, rounds=1, deal=deal, played="pause, resume, 0 play 2S"
    )
    play_out(room)
    row = room.match.moves.filter(number=4)
    row.update(data={"card": "2S", "seat": 0, "do": "play"}, auto=True)
    row.update(at=F("at") + timedelta(milliseconds=1500))
    [content] = files_of(mina).values()
    first = json.loads(content)["rounds"][0]["moves"][0]
    assert json.dumps(first) == '{"do": "play", "seat": 0, "card": "2S", "at": 1500, "auto": true}'


def test_a_row_that_cannot_be_fetched_spoils_only_its_own_match(mina, otto):
    damaged, whole = played(mina, otto, count=2)
    spoil = f"UPDATE {Move._meta.db_table} SET at = '2027-13-45 00:00:00' WHERE match_id = %s"
    connection.cursor().execute(spoil, [damaged.pk])
    assert list(files_of(mina)) == [
        f"matches/{exports.file_name(whole, UTC)}",
        f"matches/{exports.file_name(damaged, UTC)}.damaged.txt",
    ]
