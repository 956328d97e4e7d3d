"""No header of a visitor's decides a link, or makes the site fail."""

import asyncio
import json
import re
from http.client import HTTPConnection

import pytest
from channels.routing import get_default_application
from channels.testing import HttpCommunicator
from websockets.sync.client import connect

from tests.support.cast import lobby, session_of
from tests.support.waiting import until

CSRF = "a" * 32
FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data; boundary=b"
UNREADABLE = ["a/b; a*=bad''%ff", "a/b; a*0=x; a*=y", "a/b; charset*=utf-8''%00"]


def ask(site, path, body=None, **headers):
    headers = {"Cookie": f"csrftoken={CSRF}", "X_CSRFToken": CSRF, "Content_Type": FORM} | headers
    link = HTTPConnection(site.removeprefix("http://"), timeout=10)
    sent = {name.replace("_", "-"): value for name, value in headers.items()}
    link.request("GET" if body is None else "POST", path, body, sent)
    with link.getresponse() as answer:
        return answer.status, answer.read().decode()


def part(extra=""):
    return f'--b\r\nContent-Disposition: form-data; name="code"{extra}\r\n\r\nx\r\n--b--\r\n'


@pytest.mark.parametrize("site_url", ["", "http://cards.invalid"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Daphne_Root_Path": "https://other.invalid"},
        {"Daphne_Root_Path": "é"},
        {"Host": "127.0.0.1:1"},
        {"X_Forwarded_Host": "other.invalid", "X_Forwarded_Port": "1", "X_Forwarded_For": "::1"},
    ],
)
def test_a_mailed_link_leads_to_the_site(headers, site_url, site, mina, settings, mailoutbox):
    settings.EMAIL_ENABLED, settings.SITE_URL = True, site_url
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = int("X_Forwarded_For" in headers)
    mina.email = "mina@cards.invalid"
    mina.save()
    ask(site, "/accounts/password/reset/", "email=mina@cards.invalid", **headers)
    [link] = re.findall(r"\S*/key/\S*", until(lambda: mailoutbox)[0].body)
    assert link.startswith(f"{site_url or site}/accounts/")


def test_another_servers_root_path_is_ignored(site, daphne):
    async def home():
        visit = HttpCommunicator(get_default_application(), "GET", "/", headers=[(b"host", b"a")])
        visit.scope["root_path"] = "https://other.invalid"
        response = await visit.get_response(timeout=10)
        await visit.wait()
        return response

    page = asyncio.run_coroutine_threadsafe(home(), daphne.loop).result(15)
    assert (page["status"], b"other.invalid" in page["body"]) == (200, False)


def test_one_visitors_host_reaches_no_other_through_the_cached_regions(site, mina):
    path, cookie = lobby("boyo", mina).get_absolute_url(), f"sessionid={session_of(mina)}"
    assert "other.invalid" in ask(site, path, Cookie=cookie, Host="other.invalid")[1]
    assert "other.invalid" not in ask(site, path, Cookie=cookie)[1]


def test_a_host_that_is_no_address_is_refused(site, caplog):
    caplog.set_level("CRITICAL", "django.security.DisallowedHost")
    assert ask(site, "/", Host="[a:b]")[0] == 400


@pytest.mark.parametrize(
    ("content_type", "body"),
    [
        *((each, "") for each in UNREADABLE),
        (f"{FORM}; charset=latin-1", "code=x"),
        (f"{MULTIPART}; charset=hex", part()),
        (f"{MULTIPART}; charset=undefined", part()),
        (MULTIPART, part("; a*0=x; a*=y")),
    ],
)
def test_a_body_that_cannot_be_read_is_refused(content_type, body, site):
    status, page = ask(site, "/join/", body, Content_Type=content_type)
    assert (status, "didn’t make sense" in page) == (400, True)
    status, text = ask(site, "/api/v1/rooms", body, Content_Type=content_type)
    assert (status, "Content-Type" in json.loads(text)["error"]) == (400, True)


@pytest.mark.parametrize(
    "header",
    [
        {"Daphne-Root-Path": "/elsewhere"},
        *({"Content-Type": each} for each in UNREADABLE),
    ],
)
def test_a_socket_works_whatever_else_it_is_sent(header, site, robo):
    headers = {"Authorization": f"Bearer {robo.secret}"} | header
    url = f"{site.replace('http', 'ws')}/api/v1/invitations"
    with connect(url, additional_headers=headers, proxy=None) as socket:
        socket.send("hello")
        assert "only sends invitations" in socket.recv(10)
