"""Visiting every page, and counting what each costs."""

import re
import time
from contextlib import contextmanager
from html import unescape
from typing import NamedTuple

from django.contrib.auth.models import Group
from django.db import connection
from django.test import Client
from django.urls import get_resolver

from accounts.guests import create_guest
from accounts.models import User
from tests.site import test_access as access
from tests.support.cast import lobby

STEPS_A_TICK = 100
SEARCHES = ("mina", "a", "nobody+here")
LONGEST_LISTS = {f"admin:{each}_changelist" for each in ("games_match", "games_room")}
# Besides the page as it first opens.
QUERIES = {
    "history": (
        "page=250",
        "game=boink&result=won",
        "result=void",
        "opponent=anna",
        "opponent=nobody",
        "since=2020-01-01&until=2030-01-01",
    ),
    "season_matches": ("page=500",),
}


class Cost(NamedTuple):
    steps: int  # Of SQLite's virtual machine, which are the same on any computer.
    queries: int
    cpu_seconds: float
    seconds: float


@contextmanager
def counting():
    """Gives a list, which has the block's `Cost` once it ends."""
    found, ticks, queries = [], [], []

    def note(execute, sql, *arguments):
        queries.append(sql)
        return execute(sql, *arguments)

    connection.ensure_connection()
    connection.connection.set_progress_handler(lambda: ticks.append(None), STEPS_A_TICK)
    cpu, start = time.process_time(), time.perf_counter()
    try:
        with connection.execute_wrapper(note):
            yield found
    finally:
        connection.connection.set_progress_handler(None, 0)
    took = time.process_time() - cpu, time.perf_counter() - start
    found.append(Cost(STEPS_A_TICK * len(ticks), len(queries), *took))


def cost_of(client, path):
    with counting() as found:
        status = client.get(path).status_code
    assert status < 500, path
    return found[0]


class Tour:
    """Every route that answers a GET, with the people who open it."""

    def __init__(self):
        self.veteran = User.objects.create_user("Mina")
        moderator = User.objects.create_user("Mod", is_staff=True)
        moderator.groups.add(Group.objects.get(name="Moderators"))
        self.people = {
            access.VISITOR: None,
            access.GUEST: create_guest("Jo"),
            access.SEATED: User.objects.create_user("Otto"),
            access.HOST: self.veteran,
            access.MODERATOR: moderator,
            "admin": User.objects.create_superuser("Root"),
        }
        lobby("boyo", User.objects.create_user("Pia"), public=True)
        scene = access.set_scene(self.people)
        self.club, self.bot = scene.subjects["club"], scene.bot
        self.addresses = {
            name: access.address(name, arguments, scene)
            for name, arguments in access.named_routes(get_resolver().url_patterns)
            if access.ROUTES[name][0] == "get"
        }

    def client_of(self, role):
        client = Client(headers={"Authorization": f"Bearer {self.bot.secret}"})
        if user := self.people[role]:
            client.force_login(user)
        return client

    def visits(self, *, briefly=False):
        """Each is a role, a client and a path. `briefly`, only the longest lists are explored."""
        clients = {role: self.client_of(role) for role in self.people}
        for name, path in self.addresses.items():
            allowed = access.ROUTES[name][1]
            roles = {access.VISITOR, access.SEATED, access.HOST} & allowed
            is_explored = name in LONGEST_LISTS if briefly else name.endswith("_changelist")
            for role in sorted(roles or allowed or {"admin"})[: 1 if briefly else None]:
                client = clients[role]
                queries = _of_a_list(client, path) if is_explored else QUERIES.get(name, ())
                for query in ("", *queries):
                    yield role, client, f"{path}?{query}".rstrip("?")


def _of_a_list(client, path):
    """The filters, orders and last page that a list in the admin links to, and some searches."""
    page = client.get(path).text
    links = {unescape(each) for each in re.findall(r'href="\?([^"]+)"', page)}
    pages = {each for each in links if each.startswith("p=")}
    last = sorted(pages, key=lambda each: int(each[2:]))[-1:]
    searches = [f"q={words}" for words in SEARCHES if 'id="searchbar"' in page]
    return [*sorted(links - pages), *last, *searches]
