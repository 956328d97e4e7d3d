"""Pages that are drawn without the request still bear the site's own name."""

from unittest.mock import Mock

import pytest
from django.core.cache import cache
from django.db import OperationalError
from django.test import Client

from accounts.models import SiteSwitches
from config.runtime.body_limit import FORM_BYTES
from games.rooms.services import listing


@pytest.fixture(autouse=True)
def renamed(db):
    SiteSwitches(pk=1, name="Card Night").save()


def names_the_site(page):
    return "· Card Night</title>" in page.text and "<bdi>Card Night</bdi>" in page.text


@pytest.mark.parametrize(("error", "status"), [(OperationalError(), 503), (KeyError(), 500)])
def test_a_failure_names_it_without_the_database(
    error, status, monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr(listing, "public_rooms", Mock(side_effect=error))
    with django_assert_num_queries(0):
        page = Client(raise_request_exception=False).get("/")
    assert (page.status_code, names_the_site(page)) == (status, True)


def test_a_refusal_names_it(client):
    pages = [
        client.get("/", headers={"Host": "no such host"}),
        client.get("/nowhere/"),
        client.post("/join/", {"code": "x" * FORM_BYTES}),
    ]
    assert [page.status_code for page in pages if names_the_site(page)] == [400, 404, 413]


def test_the_offline_page_names_it_even_while_the_database_is_down(client, monkeypatch):
    cache.clear()
    assert names_the_site(client.get("/offline/"))
    monkeypatch.setattr(SiteSwitches, "current", Mock(side_effect=OperationalError))
    assert names_the_site(client.get("/offline/"))
