"""“Download all” on a real server."""

import threading
from io import BytesIO
from urllib.request import ProxyHandler, Request, build_opener
from zipfile import ZipFile

import pytest

from games.history.services import exports
from games.matches.services import records
from games.models import Match, Move
from tests.support.cast import play_out, session_of, table


def download(site, user):
    request = Request(
        f"{site}/matches/all.zip", headers={"Cookie": f"sessionid={session_of(user)}"}
    )
    return build_opener(ProxyHandler({})).open(request, timeout=10)


def test_the_first_batch_arrives_before_the_second_is_read(site, mina, otto, monkeypatch):
    for _ in range(2):
        play_out(table("boyo", mina, otto, rounds=1))
    turns, read = threading.Semaphore(1), records.records_of
    monkeypatch.setattr(records, "records_of", lambda m: turns.acquire(timeout=20) and read(m))
    monkeypatch.setattr(exports, "BATCH", 1)
    monkeypatch.setattr(exports, "PART_BYTES", 1)
    with download(site, mina) as answer:
        start = answer.read(4)
        turns.release()
        files = ZipFile(BytesIO(start + answer.read()))
    assert (len(files.namelist()), files.testzip()) == (2, None)


@pytest.mark.parametrize("in_status", [False, True])
def test_a_damaged_match_is_named_and_the_rest_are_there(in_status, site, mina, otto):
    for _ in range(2):
        play_out(room := table("boyo", mina, otto, rounds=1))
    if in_status:
        Match.objects.filter(pk=room.match_id).update(status="playing")
    else:
        Move.objects.filter(match=room.match, number=2).update(data={"x": 1})
    with download(site, mina) as answer:
        names = ZipFile(BytesIO(answer.read())).namelist()
    assert sorted(name.rpartition(".")[2] for name in names) == ["json", "txt"]
    assert any(f"{room.match.slug}.json.damaged" in name for name in names)
