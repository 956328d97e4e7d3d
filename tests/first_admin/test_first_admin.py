"""The link that `serve` prints while a site has no admin."""

import logging
import re

import pytest
from django.conf import settings as real_settings
from django.test import Client

from accounts.models import ModeratorAction, SiteSwitches, User
from config.runtime.logs import MaskingFormatter
from games.first_admin import keys, services
from games.first_admin.forms import AdminSignupForm
from tests.support.cast import PASSWORD, lobby
from tests.support.oidc import scripted_provider
from tests.support.servers import Server, manage
from tests.support.two_step import OVERVIEW, add_app
from tests.support.visitors import Visitor

PAGE = "/first-admin/"


@pytest.fixture(params=["", "redis://unused"], ids=["file", "cache"])
def link(request, transactional_db, settings, tmp_path):
    settings.DATA_DIR, settings.REDIS_URL = tmp_path, request.param
    return printed()


def printed():
    line = services.invitation("")
    return line and line.split()[-1]


def sign_up(client, name="Ada"):
    return client.post(PAGE, {"username": name, "password1": PASSWORD})


def admins():
    return list(User.objects.filter(is_superuser=True).values_list("username", flat=True))


def works(link):
    return Client().get(link, follow=True).status_code == 200


def test_it_makes_one_admin_and_leads_to_the_admin(link, client):
    assert works(link)  # As a chat app's preview would fetch it.
    assert printed() == link  # As at a restart, or in another process.
    opened = client.get(link, follow=True)
    assert opened.redirect_chain == [(PAGE, 302)]
    assert link.split("/")[2] not in opened.text
    assert sign_up(client).url == "/admin/"
    assert admins() == ["Ada"]
    assert client.get("/admin/accounts/siteswitches/1/change/").status_code == 200
    assert "became the first admin" in client.get("/admin/accounts/moderatoraction/").text
    assert client.get(link, follow=True).redirect_chain[-1] == ("/admin/", 302)
    assert (works(link), printed()) == (False, None)


@pytest.mark.parametrize("is_only_way", [False, True])
def test_on_a_public_site_it_leads_there_by_a_second_factor(link, is_only_way, client, settings):
    settings.SITE_URL, settings.OIDC_ONLY = "https://cards.example.org", is_only_way
    with scripted_provider():
        client.get(link)
        page = client.get(sign_up(client).url, follow=True)
        assert (page.redirect_chain, "Open the admin" in page.text) == ([(OVERVIEW, 302)], False)
        add_app(client)
        assert 'href="/admin/">Open the admin' in client.get(OVERVIEW).text
        assert client.get("/admin/").status_code == 200


def test_a_newcomer_from_the_provider_can_take_it_as_far_as_the_backups(link, client, settings):
    settings.SITE_URL, settings.OIDC_ONLY = "https://cards.example.org", True
    with scripted_provider() as provider:
        opened = client.get(link, follow=True).text
        sign_in = re.search(r'href="(/accounts/login/[^"]+)">Sign in</a>\.', opened)[1]
        welcome = provider.trip(client, client.get(sign_in).url).redirect_chain[-1][0]
        assert client.post(welcome, {"username": "Pia"}).url == PAGE
        assert client.post(PAGE, follow=True).redirect_chain[-1][0] == OVERVIEW
        provider.trip(client, client.get(f"{OVERVIEW}app/add/").url)
        add_app(client)
        assert client.get("/admin/status/backups/").status_code == 200


@pytest.mark.parametrize("key", [None, "", "0" * 32, "é"])
def test_nothing_else_opens_it(link, key, client, mina, client_of):
    for each in (client, client_of(mina)):
        if key is not None:
            each.cookies["first_admin"] = key
        assert sign_up(each).status_code == 403
    assert admins() == []


@pytest.mark.parametrize("switches", [{"sign_ups": False}, {"by_invitation": True}])
def test_closed_sign_ups_do_not_stop_it(link, switches, client):
    SiteSwitches(pk=1, **switches).save()
    client.get(link)
    sign_up(client)
    assert admins() == ["Ada"]


def test_a_refused_password_leaves_it_unused(link, client):
    client.get(link)
    assert "too short" in client.post(PAGE, {"username": "Ada", "password1": "x"}).text
    assert works(link)


def test_a_guest_keeps_their_seat(link, jo, client_of):
    room, client = lobby("boyo", jo), client_of(jo)
    client.get(link)
    sign_up(client)
    assert room.seats.get(user__is_superuser=True).user_id == jo.pk


def test_an_account_can_sign_in_on_the_way_and_must_then_confirm(link, mina, jo, client_of):
    client = client_of(jo)
    sign_in = re.search(r'href="(/accounts/login/\?[^"]+)', client.get(link, follow=True).text)[1]
    page = client.post(sign_in, {"login": "Mina", "password": PASSWORD}, follow=True)
    assert ("can run it" in page.text, admins()) == (True, [])
    assert (client.post(PAGE).url, admins()) == ("/admin/", ["Mina"])


def test_of_two_at_once_the_second_gets_no_account(link, client, mina, monkeypatch):
    save = AdminSignupForm.save

    def overtaken(form, request):
        services.promote(mina, form.key)
        return save(form, request)

    monkeypatch.setattr(AdminSignupForm, "save", overtaken)
    client.get(link)
    assert sign_up(client).url == PAGE
    assert list(User.objects.all()) == [mina]
    assert ModeratorAction.objects.count() == 1


def test_it_stays_dead_when_the_admin_is_gone(link):
    """As when they are deleted, or a backup from before them is restored."""
    User.objects.create_superuser("Root").delete()
    assert not works(link)
    assert (works(printed()), works(link)) == (True, False)


def test_a_new_secret_key_gives_a_new_link(link, settings):
    settings.SECRET_KEY = "another"
    assert (works(printed()), works(link)) == (True, False)


def test_the_log_masks_the_key(link):
    paths = real_settings.LOGGING["formatters"]["masking"]["secret_paths"]
    record = logging.makeLogRecord({"msg": f"Failed: {link}"})
    assert keys.issue() not in MaskingFormatter("%(message)s", paths).format(record)


@pytest.mark.slow
def test_serve_prints_it_until_there_is_an_admin(tmp_path):
    with Server(tmp_path, SITE_URL="http://cards.example.org") as server:
        [line] = [line for line in server.output.splitlines() if "first admin" in line]
        path = line.split()[-1].removeprefix("http://cards.example.org")
        assert "Become the admin" in Visitor(server.url).get(path)
        assert manage(tmp_path, "createsuperuser", "--noinput", "--username", "Ada").returncode == 0
        assert not (tmp_path / "first_admin_seed").exists()
        server.kill()
        server.start()
        assert server.output.count("first admin") == 1
