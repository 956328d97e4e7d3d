"""A full disk is named by pages, tables, the health check and the start."""

import errno
from unittest.mock import Mock

import pytest
from django.core.management import CommandError
from django.db import OperationalError, connection
from django.test import Client

from config.runtime import disk, preparation
from games.matches.services import log
from games.rooms.services import membership
from tests.support.cast import table


@pytest.fixture(autouse=True)
def no_failure_remembered(monkeypatch):
    monkeypatch.setattr(disk, "_failed_at", float("-inf"))


@pytest.fixture
def no_space(monkeypatch):
    monkeypatch.setattr(disk, "TemporaryFile", Mock(side_effect=OSError(errno.ENOSPC, "No space")))


def overfill(*args, **kwargs):
    """Has SQLite itself say that it is full."""
    with connection.cursor() as cursor:
        cursor.execute("CREATE TEMP TABLE IF NOT EXISTS filler (data)")
        cursor.execute("PRAGMA temp.max_page_count = 1")
        cursor.execute("INSERT OR FAIL INTO filler VALUES (zeroblob(100000))")


def new_room(user, **headers):
    client = Client(raise_request_exception=False)
    client.force_login(user)
    return client.post("/new/", {"game": "boyo"}, headers=headers)


def test_a_page_says_so_and_then_the_health_check_does(transactional_db, mina, client, monkeypatch):
    monkeypatch.setattr(membership, "create", overfill)
    page = new_room(mina)
    assert (page.status_code, "<h1>The site’s disk is full" in page.text) == (503, True)
    assert new_room(mina, HX_Request="true").text.startswith("The site’s disk is full, so")
    assert client.get("/healthz").json()["disk"] == "full"


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [(OperationalError(), 503, "isn’t answering"), (KeyError(), 500, "We dropped the cards")],
)
def test_other_failures_are_not_blamed_on_the_disk(error, status, words, mina, monkeypatch):
    monkeypatch.setattr(membership, "create", Mock(side_effect=error))
    page = new_room(mina)
    assert (page.status_code, words in page.text) == (status, True)


def test_the_health_check_knows_before_anything_fails(db, no_space, client):
    answer = client.get("/healthz")
    assert (answer.status_code, answer.json()["disk"]) == (503, "full")


def test_a_move_is_refused_with_the_cause(open_tab, mina, otto, monkeypatch):
    tab = open_tab(mina, table("boyo", mina, otto))
    with monkeypatch.context() as patch:
        patch.setattr(log, "store_together", overfill)
        assert "disk is full" in tab.click("ready")
    assert tab.click("ready") is None


def test_the_start_stops_with_a_message(no_space):
    with pytest.raises(CommandError, match="The disk is full"):
        preparation._prepare()
