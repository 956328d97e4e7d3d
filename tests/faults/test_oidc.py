"""The site and a real OpenID Connect provider, which is also frozen and killed."""

import signal
from unittest.mock import patch

import pytest
import requests

from games.oidc import adapter
from tests.support.glewlwyd import Glewlwyd
from tests.support.oidc import SECRET, START, configured, query_of

pytestmark = pytest.mark.faults
TROUBLE = "Club isn’t answering as it should"


def post(browser, address, **data):
    return browser.post(address, {"csrfmiddlewaretoken": browser.cookies["csrftoken"], **data})


def leave(browser, address):
    return post(browser, address).headers["Refresh"].removeprefix("0; url=")


@pytest.fixture
def glewlwyd(tmp_path):
    (provider := Glewlwyd(tmp_path)).start()
    with configured(provider.issuer):
        yield provider
    provider.kill()


def test_a_guest_joins_returns_and_leaves_through_glewlwyd(glewlwyd, site, caplog):
    person = {"username": "pia", "name": "Pia Lund", "email": "pia@example.org"}
    glewlwyd.set_up(f"{site}{START}callback/", person)
    browser, at_provider = requests.Session(), glewlwyd.browser_of("pia")
    browser.get(site)
    room = post(browser, f"{site}/new/", game="boink", nickname="Jo").url
    start = f"{site}{START}?next={room.removeprefix(site)}"

    lost = glewlwyd.authorize(leave(browser, start), at_provider)
    glewlwyd.process.send_signal(signal.SIGSTOP)
    with patch.object(adapter, "TIMEOUT_SECONDS", 0.5):
        assert TROUBLE in browser.get(lost).text
    glewlwyd.kill()
    assert TROUBLE in post(browser, start).text
    glewlwyd.start()

    used = glewlwyd.authorize(leave(browser, start), at_provider)
    welcome = browser.get(used)
    assert 'value="Pia_Lund"' in welcome.text, caplog.text
    seated = post(browser, welcome.url, username="Pia_Lund")
    assert (seated.url, "Pia_Lund" in seated.text) == (room, True)

    post(browser, f"{site}/accounts/logout/")
    assert browser.get(glewlwyd.authorize(leave(browser, start), at_provider)).url == room

    asked = leave(browser, f"{site}{START}confirm/?next=/accounts/delete/")
    assert "login.html" in at_provider.get(asked, allow_redirects=False).headers["Location"]
    page = browser.get(glewlwyd.authorize(asked, glewlwyd.browser_of("pia")))
    assert page.url == f"{site}/accounts/delete/", caplog.text
    assert "Your account is deleted." in post(browser, page.url).text

    secrets = [*query_of(lost).values(), *query_of(used).values(), SECRET]
    assert [each for each in secrets if each in caplog.text] == []
