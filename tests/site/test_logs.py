"""No link that lets its holder in can be read from the log."""

import logging
from io import StringIO

import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.urls import get_resolver, reverse

from tests.site.test_access import named_routes

SECRET = "Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7"
# Ids, names, and room codes, which hosts need in order to find a room. Any other value is masked.
PUBLIC = {"app_label", "club", "code", "day", "game", "language", "number", "pk", "seat"}
PUBLIC |= {"picture", "uidb36", "username", "version"}


@pytest.fixture
def log():
    [console] = (each for each in logging.getLogger().handlers if each.name == "console")
    before = console.setStream(written := StringIO())
    yield written
    console.setStream(before)


def test_every_secret_in_a_route_is_masked(log):
    for name, keys in named_routes(get_resolver().url_patterns):
        values = {key: "1" if key in PUBLIC or key.endswith("_id") else SECRET for key in keys}
        if SECRET in values.values():
            logging.getLogger("django.request").error("Failed: %s", reverse(name, kwargs=values))
    assert "Failed: /matches/***/replay/" in log.getvalue()
    assert SECRET not in log.getvalue()


@pytest.mark.parametrize(
    "link",
    [
        f"/accounts/signup/?invitation={SECRET}",
        f"/tournaments/abc/tv/?round=1&key={SECRET}",
        f"/accounts/login/?next=%2Fclubs%2Fjoin%2F{SECRET}%2F",
        f"https://cards.example.org/clubs/join/{SECRET}/",
        f"<WebRequest method=GET uri=/matches/{SECRET}), clientproto=HTTP/1.1>",
    ],
)
def test_queries_and_whole_links_are_masked_in_tracebacks_too(link, log):
    logging.getLogger("daphne.server").error("Failed.", exc_info=ValueError(link))
    assert "***" in log.getvalue()
    assert SECRET not in log.getvalue()


def test_a_link_opened_while_the_database_is_down_leaves_a_useful_line(db, log):
    def down(*query):
        raise OperationalError("The database is down.")

    with connection.execute_wrapper(down):
        page = Client(raise_request_exception=False).get(f"/clubs/calendar/{SECRET}.ics")
    assert page.status_code == 503
    assert "/clubs/calendar/***" in log.getvalue()
    assert "games/clubs/views/" in log.getvalue()
    assert SECRET not in log.getvalue()
