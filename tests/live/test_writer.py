"""Moves that wait for the database."""

import asyncio
import json
import sqlite3
from contextlib import closing, contextmanager
from unittest.mock import patch

import pytest
from django.db import OperationalError, connection

from accounts.models import User
from games.live import consumer, database
from games.live.writer import writer
from games.matches.services import log
from tests.support.cast import logged, move, moves, table
from tests.support.waiting import held_up, until


@pytest.fixture
def tabs(open_tab, mina, otto):
    return [open_tab(mina, table("boyo", mina, otto)) for _ in range(4)]


@contextmanager
def all_clicking(tabs):
    with held_up(database.write), patch.object(writer, "store", wraps=writer.store) as store:
        for count, tab in enumerate(tabs, 1):
            click = {"match": tab.room.match_id, "seen": 1, "move": {"do": "ready"}}
            tab.socket.send(json.dumps(click))
            until(
                lambda count=count: store.await_count == count and (count > 1 or not writer.backlog)
            )
        yield


def test_those_that_wait_share_a_commit_and_none_is_shown_before_it(tabs, monkeypatch):
    commits, store = [], log.store_together
    monkeypatch.setattr(log, "store_together", lambda lot: commits.append(len(lot)) or store(lot))
    with all_clicking(tabs):
        assert writer.backlog > 0
        for tab in tabs:
            tab.wait_for('data-seen="1"')
            assert 'data-seen="2"' not in "".join(tab.frames)
    assert [tab.seen for tab in tabs] == [2] * 4
    assert commits == [1, 3]


def test_a_conflict_at_one_table_costs_the_others_nothing(tabs, monkeypatch):
    rival = tabs[2].room
    with all_clicking(tabs):
        log.store(rival.match_id, log.load(rival.match).play(move("1 ready"), 0))
    assert [tab.seen for tab in tabs] == [2, 2, 3, 2]
    assert logged(rival) == moves("1 ready, 0 ready")
    assert logged(tabs[3].room) == moves("0 ready")


def test_a_page_that_is_kept_waiting_still_hears_from_the_server(tabs, monkeypatch):
    monkeypatch.setattr(consumer, "CLICK_SECONDS", 0.01)
    with all_clicking(tabs[:1]):
        assert all('data-seen="1"' in tabs[0].socket.recv(10) for _ in range(2))
    assert tabs[0].seen == 2


@contextmanager
def another_writer():
    with closing(sqlite3.connect(connection.settings_dict["NAME"], check_same_thread=False)) as own:
        own.execute("BEGIN IMMEDIATE")
        yield own


def rename_everyone(on_try):
    def note(execute, *query):
        on_try()
        return execute(*query)

    with connection.execute_wrapper(note):
        return User.objects.update(nickname="Renamed")


def test_the_writer_keeps_asking_for_a_lock_that_another_holds(transactional_db, mina):
    tries = []
    with another_writer() as other:

        def let_go_in_the_end():
            tries.append(None)
            if len(tries) == 20:
                other.rollback()

        assert asyncio.run(database.write(rename_everyone, let_go_in_the_end)) == 1
    assert len(tries) == 20


def test_the_writer_gives_up_on_a_lock_as_others_do(transactional_db, monkeypatch):
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.05)
    pool = database.ThreadPool("impatient", 1, database._go_before_other_writers)
    with another_writer(), pytest.raises(OperationalError, match="locked"):
        asyncio.run(pool(rename_everyone, lambda: None))
