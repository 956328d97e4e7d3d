"""A real server and a real provider, which is also killed and frozen."""

import signal

import pytest
import requests

from tests.support.glewlwyd import Glewlwyd
from tests.support.oidc import CLIENT, DISCOVERY, NAME, SECRET, START, query_of
from tests.support.servers import Server

pytestmark = pytest.mark.faults
TROUBLE = "Club isn’t answering as it should"


def post(browser, address, **data):
    return browser.post(address, {"csrfmiddlewaretoken": browser.cookies["csrftoken"], **data})


def leave(browser, address):
    return post(browser, address).headers["Refresh"].removeprefix("0; url=")


@pytest.fixture
def glewlwyd(tmp_path):
    (provider := Glewlwyd(tmp_path)).start()
    yield provider
    provider.kill()


def test_a_guest_joins_returns_and_leaves_through_glewlwyd(glewlwyd, tmp_path):
    (data := tmp_path / "site").mkdir()
    variables = {"OIDC_CLIENT_ID": CLIENT, "OIDC_CLIENT_SECRET": SECRET, "OIDC_NAME": NAME}
    with Server(data, OIDC_ISSUER=glewlwyd.issuer + DISCOVERY, OIDC_ONLY="1", **variables) as site:
        person = {"username": "pia", "name": "Pia Lund", "email": "pia@example.org"}
        glewlwyd.set_up(f"{site.url}{START}callback/", person)
        browser, at_provider = requests.Session(), glewlwyd.browser_of("pia")
        browser.get(site.url)
        room = post(browser, f"{site.url}/new/", game="boink", nickname="Jo").url
        start = f"{site.url}{START}?next={room.removeprefix(site.url)}"

        lost = glewlwyd.authorize(leave(browser, start), at_provider)
        glewlwyd.process.send_signal(signal.SIGSTOP)
        assert TROUBLE in browser.get(lost).text
        glewlwyd.kill()
        assert TROUBLE in post(browser, start).text
        glewlwyd.start()

        used = glewlwyd.authorize(leave(browser, start), at_provider)
        welcome = browser.get(used)
        assert 'value="Pia_Lund"' in welcome.text, site.output
        seated = post(browser, welcome.url, username="Pia_Lund")
        assert (seated.url, "Pia_Lund" in seated.text) == (room, True)

        post(browser, f"{site.url}/accounts/logout/")
        assert browser.get(glewlwyd.authorize(leave(browser, start), at_provider)).url == room

        asked = leave(browser, browser.get(f"{site.url}/accounts/delete/").url)
        assert "login.html" in at_provider.get(asked, allow_redirects=False).headers["Location"]
        page = browser.get(glewlwyd.authorize(asked, glewlwyd.browser_of("pia")))
        assert page.url == f"{site.url}/accounts/delete/", page.text
        assert "Your account is deleted." in post(browser, page.url).text
    assert "Traceback" not in site.output
    secrets = [*query_of(lost).values(), *query_of(used).values(), SECRET]
    assert [each for each in secrets if each in site.output] == []
