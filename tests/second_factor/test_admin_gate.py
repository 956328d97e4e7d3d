"""On an https site, the admin opens only to a session that has shown a second factor."""

import pytest
from allauth.mfa.models import Authenticator
from django.contrib import admin
from django.test import Client

from accounts import moderation
from accounts.models import Sanction, User
from accounts.second_factor import factors
from tests.support.cast import PASSWORD
from tests.support.devices import device, who
from tests.support.factors import app_code, challenge_on, give_app
from tests.support.two_step import (
    CONFIRM,
    OVERVIEW,
    add_app,
    add_passkey,
    handed_off,
    sign_in_by_passkey,
    sign_in_with_code,
)


@pytest.fixture
def boss(db):
    return User.objects.create_superuser("Boss", password=PASSWORD)


def opens_admin(client):
    return client.get("/admin/").status_code == 200


@pytest.mark.parametrize("add", [add_app, add_passkey])
def test_staff_set_one_up_first(add, transactional_db, moderator):
    client = device(name="Mod")
    assert "Staff need two-step sign-in" in client.get("/admin/", follow=True).text
    add(client)
    assert opens_admin(client)


@pytest.mark.parametrize("address", ["", "http://cards.lan"])
def test_a_home_network_is_not_asked(address, moderator, settings):
    settings.SITE_URL = address
    assert opens_admin(device(name="Mod"))


def test_nothing_can_be_done_there_meanwhile(moderator, mina, client_of):
    path = f"/admin/accounts/user/{mina.pk}/change/"
    client, ban = client_of(moderator), {"do": "sanction:ban", "reason": "No."}
    assert client.post(path, ban).url == OVERVIEW
    give_app(moderator)
    assert client.post(path, ban).url == f"{CONFIRM}?next={path}"
    assert not Sanction.objects.exists()
    client.post(CONFIRM, {"code": app_code()})
    client.post(path, ban)
    assert Sanction.objects.exists()


def test_it_stays_open_to_a_session_that_signed_in_with_one(moderator, client_of, later):
    passkey, first, second = add_passkey(client_of(moderator)), device(), device()
    sign_in_by_passkey(first, passkey)
    sign_in_with_code(second, "Mod", give_app(moderator)[0])
    later()
    assert (opens_admin(first), opens_admin(second)) == (True, True)


def test_earlier_and_handed_off_sessions_are_asked(boss, mina, client_of):
    earlier = device(name="Mina")
    passkey = add_passkey(client_of(mina))
    moderation.appoint(boss, mina, "")
    for client in (earlier, handed_off(mina)):
        asking = client.get("/admin/").url
        client.post(asking, {"code": "1"})
        client.post(asking, {"credential": "{}"})
        assert not opens_admin(client)
        answer = {"credential": passkey.get(challenge_on(client.get(asking)))}
        assert client.post(asking, answer).url == "/admin/"
        assert opens_admin(client)


def test_a_factor_that_is_removed_opens_it_no_longer(moderator, client_of):
    add_passkey(stolen := client_of(moderator))
    give_app(moderator)
    sign_in_with_code(own := device(), "Mod", app_code())
    own.post(f"{OVERVIEW}passkeys/{factors.passkeys_of(moderator).get().pk}/remove/")
    assert (opens_admin(stolen), opens_admin(own)) == (False, True)
    own.post(f"{OVERVIEW}app/remove/")
    assert own.get("/admin/").url == OVERVIEW


def test_the_admins_own_form_signs_nobody_in(boss, client):
    client.post("/admin/login/", {"username": "Boss", "password": PASSWORD})
    assert who(client) is None


def test_no_link_resets_the_password_of_staff_who_have_no_factor(boss, moderator):
    client, new = Client(), dict.fromkeys(("password1", "password2"), "a-new-secret")
    form = client.get(moderation.reset_path(boss, moderator, "Asked.")).url
    assert "Ask whoever runs this site" in client.get(form).text
    assert client.post(form, new).status_code == 403
    assert who(device(name="Mod")) == "Mod"
    give_app(moderator)
    client.get(moderation.reset_path(boss, User.objects.get(pk=moderator.pk), "Asked."))
    assert client.post(form, new).status_code == 302


def test_an_admin_is_told_that_such_a_link_would_not_work(boss, moderator, client):
    sign_in_with_code(client, "Boss", give_app(boss)[0])
    path = f"/admin/accounts/user/{moderator.pk}/change/"
    page = client.post(path, {"do": "reset", "reason": "Asked."}, follow=True)
    assert "A link can’t reset the password" in page.text


def test_no_admin_sees_a_secret():
    assert not admin.site.is_registered(Authenticator)
