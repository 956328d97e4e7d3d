import asyncio
import gc
import itertools
import socket
import threading
from contextlib import suppress
from unittest.mock import patch

import pytest
from daphne.http_protocol import WebRequest
from django.conf import LazySettings
from django.contrib.auth.models import Group
from django.core.cache import cache
from django.core.management.commands import flush
from django.db import connections, transaction
from django.test import Client

from accounts.guests import create_guest
from accounts.models import User
from config.runtime import waiting
from config.runtime.server.daphne_server import TableServer
from games import background, broadcast
from games.clock import get_clock
from games.engine.shuffle import Shuffle
from games.live.hub import hub
from games.matches.services import log
from games.rooms.services import starting
from tests.support import made_up_language
from tests.support.bots import BotSocket, new_bot
from tests.support.cast import PASSWORD
from tests.support.catalogs import extract
from tests.support.sockets import OpenPage, Tab
from tests.support.tv import TelevisionTab
from tests.support.waiting import until


def pytest_configure():
    gc.set_threshold(50_000)  # At Python's 700, collecting is a large share of a run.
    LazySettings.__setattr__ = _set_in_one_step


def _set_in_one_step(settings, name, value, usual=LazySettings.__setattr__):
    """Django leaves no settings for a moment as it overrides them, and the site's threads crash."""
    if name == "_wrapped":
        object.__setattr__(settings, "__dict__", {name: value})
    else:
        usual(settings, name, value)


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """After a flush, copies back the first rows, as `post_migrate` is slow to make them again."""
    with django_db_blocker.unblock(), connections["default"].cursor() as cursor:
        tables = cursor.db.introspection.django_table_names(only_existing=True)
        first = {table: cursor.execute(f"SELECT * FROM {table}").fetchall() for table in tables}

    @transaction.atomic
    def refill(*arguments):
        with connections["default"].cursor() as cursor:
            for table, rows in first.items():
                if rows:
                    values = ", ".join(["%s"] * len(rows[0]))
                    cursor.executemany(f"INSERT INTO {table} VALUES ({values})", rows)

    with patch.object(flush, "emit_post_migrate_signal", refill):
        yield


@pytest.fixture(autouse=True)
def clock():
    get_clock().reset()
    cache.clear()
    return get_clock()


@pytest.fixture(autouse=True)
def no_resting(monkeypatch):
    monkeypatch.setattr(waiting, "REST", 0)


@pytest.fixture(autouse=True)
def seeded_deals(request, monkeypatch):
    """Every match starts at seat 0, and its deals are the same on every run."""
    if "real_deals" not in request.fixturenames:
        seeds = (f"test-seed-{number}" for number in itertools.count())
        monkeypatch.setattr(log, "fresh_shuffle", lambda: Shuffle(next(seeds)))
        monkeypatch.setattr(starting, "choose_first", lambda seats: 0)


@pytest.fixture
def real_deals():
    """Asks `seeded_deals` to stand aside."""


@pytest.fixture
def mina(db):
    return User.objects.create_user("Mina", password=PASSWORD)


@pytest.fixture
def otto(db):
    return User.objects.create_user("Otto", password=PASSWORD)


@pytest.fixture
def jo(db):
    return create_guest("Jo")


@pytest.fixture
def robo(otto):
    return new_bot("Robo", otto)


@pytest.fixture
def moderator(db):
    user = User.objects.create_user("Mod", password=PASSWORD, is_staff=True)
    user.groups.add(Group.objects.get(name="Moderators"))
    return user


@pytest.fixture
def client_of():
    def signed_in(user):
        client = Client()
        client.force_login(user)
        return client

    return signed_in


@pytest.fixture
def run_tasks(db):
    """Runs the tasks that are due, on this thread, for a test that has no `site`."""

    def run():
        while row := background.worker.due().first():
            if background.worker.claim(row):
                background.worker.run(row)

    return run


@pytest.fixture(scope="session")
def message_templates(tmp_path_factory):
    return extract(tmp_path_factory.mktemp("source"))


@pytest.fixture(scope="session")
def catalogs(message_templates, tmp_path_factory):
    return made_up_language.build(message_templates, tmp_path_factory.mktemp("language"))


@pytest.fixture
def made_up(catalogs, settings):
    """Offers the made-up language beside English."""
    settings.LOCALE_PATHS = [catalogs]
    settings.LANGUAGES = [*settings.LANGUAGES, (made_up_language.CODE, "Made-up")]


@pytest.fixture(scope="session")
def daphne():
    """The real server, on a thread of this process so that tests can move its clock."""
    listener, ready = socket.create_server(("127.0.0.1", 0)), threading.Event()
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    server = TableServer(listener, on_ready=ready.set, signal_handlers=False)
    threading.Thread(target=server.run, daemon=True).start()
    assert ready.wait(20)
    server.url = url
    broadcast.tables_loop = server.loop  # Tests call services from here, before any socket opens.
    return server


@pytest.fixture
def site(daphne, transactional_db, caplog):
    """The address of a running site. Nothing that a test does there may crash a table."""

    def stop_tables():
        sockets = (*hub.connections, *hub.page_admission.sockets)
        for work in (*(each.dismiss for each in sockets), background.stop):
            asyncio.run_coroutine_threadsafe(work(), daphne.loop).result(10)

    def is_serving_a_page(connection):
        protocol, details = connection
        running = details.get("application_instance")
        return isinstance(protocol, WebRequest) and running and not running.done()

    stop_tables()
    yield daphne.url
    crashes = [record for record in caplog.get_records("call") if record.levelname == "ERROR"]
    with suppress(AssertionError):  # A request that outlived its test would fail the next one.
        until(lambda: not any(map(is_serving_a_page, daphne.connections.copy().items())), seconds=5)
    stop_tables()
    assert not crashes


@pytest.fixture
def open_tab(site):
    tabs = []

    def connect(user, room, **options):
        tabs.append(Tab(site, user, room, **options))
        return tabs[-1]

    yield connect
    for tab in tabs:
        tab.close()


@pytest.fixture
def tune_in(site):
    """Opens a television's socket, to the room that it shows or to another."""
    tabs = []

    def connect(television, room=None, **options):
        tabs.append(TelevisionTab(site, television.key, room or television.room, **options))
        return tabs[-1]

    yield connect
    for tab in tabs:
        tab.close()


@pytest.fixture
def open_page(site):
    pages = []

    def connect(user, tokens=(), **options):
        pages.append(OpenPage(site, user, tokens, **options))
        return pages[-1]

    yield connect
    for page in pages:
        page.close()


@pytest.fixture
def open_socket(site):
    """An outside bot's: to a room, or else for invitations."""
    sockets = []

    def connect(bot, room=None, query="", **options):
        path = f"rooms/{room.code}/socket" if room else f"invitations{query}"
        sockets.append(BotSocket(site, getattr(bot, "secret", bot), path, **options))
        return sockets[-1]

    yield connect
    for each in sockets:
        each.close()
