"""A guest lasts a year from their last visit, whatever becomes of SECRET_KEY."""

from datetime import timedelta

import pytest
from django.contrib.auth import login
from django.contrib.sessions.backends.db import SessionStore as ReleasedStore
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import OperationalError, connection
from django.http import HttpRequest
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.guests import create_guest
from accounts.models import User
from games import clock as table_clock
from tests.support.cast import play_out, table
from tests.support.clocks import DAY

YEAR = timedelta(days=365)


@pytest.fixture(autouse=True)
def one_clock(monkeypatch):
    monkeypatch.setattr(timezone, "now", table_clock.now_datetime)


def browser_with(key):
    client = Client()
    client.cookies["sessionid"] = key
    return client


def released_session(user):
    """As 0.1.0 and 0.2.0 stored one."""
    request = HttpRequest()
    request.session = ReleasedStore()
    login(request, user)
    del request.session["renewed_at"]
    request.session.save()
    return request.session.session_key


def who(client):
    return client.get("/").context["user"].pk


def test_a_guest_lasts_a_year_from_their_last_visit(jo, clock):
    create_guest("Gone")
    User.objects.update(date_joined=timezone.now())
    client = browser_with(released_session(jo))
    for _ in range(3):
        clock.advance(300 * DAY)
        call_command("clear_stale")
        assert client.get("/").cookies["sessionid"]["max-age"] == YEAR.total_seconds()
        assert Session.objects.get().expire_date == timezone.now() + YEAR
    assert list(User.objects.all()) == [jo]
    clock.advance(366 * DAY)
    assert who(client) is None
    call_command("clear_stale")
    assert not User.objects.exists()


def test_only_the_first_page_of_a_day_writes(jo, client_of, clock):
    def writes(**headers):
        with CaptureQueriesContext(connection) as queries:
            client.get("/matches/", headers=headers)
        return any(query["sql"].startswith("UPDATE") for query in queries)

    client = client_of(jo)
    assert not writes()
    clock.advance(DAY + 1)
    assert [writes(**{"HX-Request": "true"}), writes(), writes()] == [False, True, False]


def test_a_page_is_shown_though_the_visit_cannot_be_stored(jo):
    def read_only(execute, sql, *rest):
        if sql.startswith("UPDATE"):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    client = browser_with(released_session(jo))
    with connection.execute_wrapper(read_only):
        assert who(client) == jo.pk


def test_a_new_key_keeps_guests_and_signs_accounts_out(mina, jo, settings):
    play_out(room := table("boyo", mina, jo))
    guest, account = (browser_with(released_session(user)) for user in (jo, mina))
    for key in ("another key", "yet another key"):
        settings.SECRET_KEY = key
        assert room.match.slug in guest.get("/matches/").text
        assert who(account) is None


def test_a_new_key_opens_nothing_that_was_shut(jo, client_of, settings, clock):
    expired = released_session(create_guest("Ada"))
    clock.advance(366 * DAY)
    signed_out, signed_up = released_session(create_guest("Ben")), released_session(jo)
    browser_with(signed_out).post("/accounts/logout/")
    User.objects.filter(pk=jo.pk).update(is_guest=False)
    stored_data = Session.objects.get(pk=released_session(create_guest("Cleo"))).session_data
    damaged = released_session(create_guest("Dev"))
    Session.objects.filter(pk=damaged).update(session_data=stored_data[:20])
    settings.SECRET_KEY = "another key"
    for cookie in (expired, signed_out, signed_up, stored_data, damaged, "x" * 32):
        assert who(browser_with(cookie)) is None
