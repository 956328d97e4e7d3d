"""The site behind a proxy."""

import pytest
from django.test import Client

from accounts.models import User
from tests.support.servers import manage

FORWARDED = {"X-Forwarded-For": "192.0.2.1"}
HTTPS = FORWARDED | {"X-Forwarded-Proto": "https"}
NEW_GUEST = {"nickname": "Jo", "game": "boyo"}
ASK_FOR_HSTS = """
from django.test import Client
page = Client().get("/healthz", secure=True, headers={"Host": "cards.example.org"})
print(page["Strict-Transport-Security"])
"""


@pytest.mark.slow
def test_hsts_binds_this_host_only(tmp_path):
    public = {"SITE_URL": "https://cards.example.org", "TRUSTED_PROXIES": "1"}
    asked = manage(tmp_path, "shell", "-v0", "-c", ASK_FOR_HSTS, **public)
    assert asked.stdout.strip() == "max-age=31536000"


@pytest.mark.parametrize(
    ("proxies", "site_url", "headers"),
    [
        (0, "", FORWARDED),
        (0, "http://testserver", {"Forwarded": "for=192.0.2.1"}),
        (0, "", {"X-Real-IP": "192.0.2.1"}),
        (0, "", {"Host": "testserver", "Origin": "https://testserver"}),
        (0, "", {"Origin": "https://cards.example.org", "Sec-Fetch-Site": "same-origin"}),
        (1, "", HTTPS),
        (1, "http://testserver", HTTPS),
    ],
)
def test_an_undeclared_proxy_is_named(proxies, site_url, headers, db, settings, caplog):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT, settings.SITE_URL = proxies, site_url
    client = Client(headers=headers)
    for answer in (client.get("/"), client.post("/new/", NEW_GUEST), client.get("/api/v1/me")):
        assert answer.status_code == 400
        assert "TRUSTED_PROXIES" in answer.text
        assert "SITE_URL" in answer.text
    assert "SITE_URL" in answer.json()["error"]
    assert not User.objects.exists()
    assert caplog.text.count("set TRUSTED_PROXIES") == 1


@pytest.mark.parametrize(
    ("proxies", "site_url", "headers"),
    [
        (0, "", {"Origin": "https://elsewhere.example.org", "Sec-Fetch-Site": "cross-site"}),
        (1, "", FORWARDED | {"X-Forwarded-Proto": "http"}),
        (1, "https://testserver", HTTPS),
    ],
)
def test_a_declared_proxy_or_none_is_served(proxies, site_url, headers, db, settings):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT, settings.SITE_URL = proxies, site_url
    assert Client(headers=headers).get("/").status_code == 200


def test_the_page_about_the_proxy_has_no_link_back_to_itself(db):
    page = Client(headers=FORWARDED).get("/").text
    assert "<h1>This site isn’t set up for its proxy</h1>" in page
    assert "<a " not in page


def test_the_proxy_is_left_able_to_show_the_page(transactional_db):
    client = Client(headers=HTTPS)
    health = client.get("/healthz")
    assert (health.status_code, health.json()["proxy"]) == (200, "undeclared")
    styles = client.get("/static/css/base.css")
    assert styles.status_code == 200
    styles.close()
