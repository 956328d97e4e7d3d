"""Settings that can't work, and a provider that is down, slow or answers nonsense."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from unittest.mock import patch

import pytest
import requests
from django.contrib.auth import get_user
from django.core.exceptions import ImproperlyConfigured

from config import environment
from games.oidc import adapter
from tests.support.oidc import DISCOVERY, START, address_in, query_of
from tests.support.waiting import until

TROUBLE = "Club isn’t answering as it should"
ISSUER = "https://id.example.org/realms/club"


def read(monkeypatch, **changes):
    for name, value in (
        {"ISSUER": ISSUER, "CLIENT_ID": "a", "CLIENT_SECRET": "b"} | changes
    ).items():
        monkeypatch.setenv(f"OIDC_{name}", value)
    return environment.oidc()


@pytest.mark.parametrize("ending", ["", "/", DISCOVERY, f"{DISCOVERY}/ ", f"/{DISCOVERY}"])
def test_an_issuer_is_taken_as_people_paste_it(ending, monkeypatch):
    assert read(monkeypatch, ISSUER=ISSUER + ending) == (ISSUER, "a", "b", "id.example.org", False)


@pytest.mark.parametrize(
    "change",
    [
        {"ISSUER": "id.example.org"},
        {"ISSUER": "http://id.example.org"},
        {"ISSUER": "https://"},
        {"ISSUER": f"{ISSUER}?a=b"},
        {"ISSUER": ISSUER + "x" * 200},
        {"ISSUER": ""},
        {"CLIENT_ID": ""},
        {"CLIENT_SECRET": " "},
        {"NAME": "x" * 41},
        {"ONLY": "maybe"},
        {"ONLY": "1", "ISSUER": "", "CLIENT_ID": "", "CLIENT_SECRET": ""},
    ],
)
def test_a_setting_that_cannot_work_is_named(change, monkeypatch):
    with pytest.raises(ImproperlyConfigured, match=f"OIDC_{next(iter(change))}"):
        read(monkeypatch, **change)


def test_an_issuer_may_end_in_a_slash_and_an_endpoint_have_a_query(provider, pia, client):
    endpoint = f"{provider.url}/authorization?policy=a"
    provider.discovery = {"issuer": f"{provider.url}/", "authorization_endpoint": endpoint}
    provider.id_token = {"iss": f"{provider.url}/"}
    asked = query_of(address_in(client.post(START)))
    assert (asked["policy"], asked["client_id"]) == ("a", "cards")
    provider.trip(client)
    assert get_user(client) == pia


@pytest.fixture
def fails(provider, pia, jo, client_of, caplog):
    """Checks that a guest's trip ends in a message, with nothing lost and no secret logged."""

    def check(words=TROUBLE):
        client, start = client_of(jo), f"{START}?next=%2Fjoin%2F"
        page = client.post(start, follow=True)
        if "Refresh" in page:
            page = client.get(provider.authorize(address_in(page)), follow=True)
        assert (words in page.text, page.redirect_chain[-1][0]) == (True, start)
        assert get_user(client) == jo
        assert [each for each in provider.secrets if each in caplog.text] == []

    return check


def trickle(handler):
    handler.answer(b"")
    with suppress(OSError):
        while not threading.Event().wait(0.02):
            handler.wfile.write(b" ")


FAULTS = {
    "hangs up": lambda handler: None,
    "fails": lambda handler: handler.answer({}, 500),
    "html": lambda handler: handler.answer(b"<h1>Maintenance</h1>"),
    "list": lambda handler: handler.answer([1]),
    "moved": lambda handler: handler.answer(b"", 307, Location="/elsewhere"),
}


@pytest.mark.parametrize("path", [DISCOVERY, "/token", "/userinfo"])
def test_nonsense_at_any_step(path, provider, fails):
    for fault in FAULTS.values():
        provider.faults[path] = fault
        fails()


@pytest.mark.parametrize("fault", [trickle, lambda handler: handler.rfile.read(1)])
def test_a_provider_that_never_finishes(fault, provider, fails):
    provider.faults[DISCOVERY] = fault
    with patch.object(adapter, "TIMEOUT_SECONDS", 0.2):
        fails()


@pytest.mark.parametrize(
    "change",
    [{"iss": "https://x.invalid"}, {"aud": "x"}, {"exp": 1}, {"nonce": "x"}, {"sub": "x"}],
    ids=lambda change: next(iter(change)),
)
def test_an_id_token_that_is_not_for_this_sign_in(change, provider, fails):
    provider.id_token = change
    fails()


@pytest.mark.parametrize(
    ("change", "logged"),
    [
        ({"issuer": "https://x.invalid"}, "isn't OIDC_ISSUER"),
        ({"authorization_endpoint": "javascript:1"}, "isn't https"),
        ({"padding": "x" * adapter.MOST_BYTES}, "discovery"),
    ],
    ids=["issuer", "endpoint", "size"],
)
def test_a_description_that_cannot_be_trusted(change, logged, provider, fails, caplog):
    provider.discovery = change
    fails()
    assert logged in caplog.text


def test_the_log_tells_the_host_of_a_wrong_secret(fails, settings, caplog):
    settings.OIDC_CLIENT_SECRET = "mistyped"
    fails()
    assert "invalid_client" in caplog.text


def test_someone_who_cancels_is_told_so(provider, client):
    state = query_of(address_in(client.post(START)))["state"]
    page = client.get(f"{START}callback/?error=access_denied&state={state}", follow=True)
    assert "Club didn’t sign you in" in page.text


def test_pages_are_served_while_others_wait_for_the_provider(site, provider, monkeypatch):
    monkeypatch.setattr("config.runtime.handler.TURN_SECONDS", 60)
    waiting, released, token = [], threading.Event(), "a" * 32
    provider.faults[DISCOVERY] = lambda handler: (waiting.append(1), released.wait(60))
    guard = {"cookies": {"csrftoken": token}, "headers": {"X-CSRFToken": token}}
    with ThreadPoolExecutor() as pool:
        trips = [pool.submit(requests.post, site + START, {"n": n}, **guard) for n in range(3)]
        try:
            until(lambda: len(waiting) == 3, seconds=50)
            assert requests.get(site, timeout=30).ok
        finally:
            released.set()
    assert all(TROUBLE in trip.result().text for trip in trips)
