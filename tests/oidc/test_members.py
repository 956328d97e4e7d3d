"""Linking, an account with no password, and a site where the provider is the only way in."""

import time

import pytest
from allauth.account.adapter import get_adapter
from allauth.account.internal.flows.reauthentication import is_reauthentication_required
from allauth.account.stages import LoginStage
from allauth.core.context import request_context
from allauth.socialaccount.models import SocialAccount
from django.contrib.auth import get_user
from django.core.exceptions import PermissionDenied
from django.core.management import CommandError, call_command
from django.shortcuts import redirect
from django.test import Client

from accounts import moderation
from accounts.adapter import AccountAdapter
from accounts.models import User
from accounts.sign_in_limits import FAILURES_BY_NAME
from games.oidc import links
from tests.support.cast import PASSWORD
from tests.support.oidc import DISCOVERY, START, address_in, query_of

LINK, UNLINK, CLAIM, CONFIRM = (f"{START}{x}/" for x in ("link", "unlink", "claim", "confirm"))
LOGIN, DELETE = "/accounts/login/", "/accounts/delete/"
GUARDED = (DELETE, "/accounts/name/", "/accounts/email/", "/accounts/password/set/")
MINA = {"login": "Mina", "password": PASSWORD}


@pytest.fixture
def only(provider, settings):
    settings.OIDC_ONLY = True


def test_a_member_links_and_unlinks_with_their_password(provider, mina, client_of):
    client = client_of(mina)
    assert LINK in client.get("/accounts/").text
    assert "Refresh" not in client.post(LINK, {"password": "wrong"})
    assert "You can now sign in with Club." in provider.trip(client, LINK, password=PASSWORD).text
    client.post(UNLINK, {"password": "wrong"})
    assert links.owner_of("subject-1") == mina
    client.post(UNLINK, {"password": PASSWORD})
    assert not links.is_linked(mina)


def test_a_link_is_never_taken_from_another_account(provider, pia, mina, client_of):
    page = provider.trip(client := client_of(mina), LINK, password=PASSWORD)
    assert "already linked to another account" in page.text
    assert (links.owner_of("subject-1"), get_user(client)) == (pia, mina)


def test_the_only_way_in_cannot_be_unlinked(pia, client_of):
    assert "Set a password first" in client_of(pia).post(UNLINK, follow=True).text
    assert links.is_linked(pia)


def test_guesses_at_a_claim_are_limited(provider, mina, client):
    provider.trip(client)
    for _ in range(FAILURES_BY_NAME.most):
        assert "not correct" in client.post(CLAIM, MINA | {"password": "wrong"}).text
    assert "Too many failed" in client.post(CLAIM, MINA).text
    assert not links.is_linked(mina)


def test_a_password_cannot_replace_a_link(provider, mina, client):
    links.link(mina, "hers")
    provider.trip(client)
    assert "already linked to someone else" in client.post(CLAIM, MINA).text
    assert get_user(client).is_anonymous


class Halt(LoginStage):
    key = "halt"

    def handle(self):
        return redirect("conduct"), True


def test_later_stages_come_before_a_sign_in_or_a_link(provider, pia, mina, client, monkeypatch):
    """A second factor is such a stage."""
    monkeypatch.setattr(AccountAdapter, "get_login_stages", lambda _: [f"{__name__}.Halt"])
    assert provider.trip(client).redirect_chain == [("/conduct/", 302)]
    provider.person["sub"] = "new"
    provider.trip(client)
    assert client.post(CLAIM, MINA).url == "/conduct/"
    assert (get_user(client).is_anonymous, links.is_linked(mina)) == (True, False)


def stale(client):
    """As if it had signed in long ago."""
    (session := client.session)["signed_in_at"] = 0
    session.save()
    return client


@pytest.mark.parametrize("page", GUARDED)
def test_what_asks_for_a_password_asks_the_provider(page, provider, pia, client_of):
    client = stale(client_of(pia))
    sent = {"name": "Thief", "password1": PASSWORD, "password2": PASSWORD}
    confirm = client.post(page, sent).url
    assert confirm.startswith(CONFIRM)
    asked = query_of(address_in(client.post(confirm)))
    assert (asked["prompt"], asked["max_age"]) == ("login", "60")
    back = provider.trip(client, confirm)
    assert (back.redirect_chain[-1][0], 'name="password"' in back.text) == (page, False)
    assert (get_user(client).name, get_user(client).has_usable_password()) == ("Pia", False)


def test_allauth_asks_the_provider_and_takes_its_word_for_a_while(
    provider, pia, client_of, settings
):
    def is_required():
        with request_context(request := client.get("/accounts/").wsgi_request):
            return is_reauthentication_required(request, app="")

    client = stale(client_of(pia))
    assert [each["url"] for each in get_adapter().get_reauthentication_methods(pia)] == [CONFIRM]
    assert is_required()
    provider.trip(client, CONFIRM)
    assert not is_required()
    settings.ACCOUNT_REAUTHENTICATION_TIMEOUT = 0
    assert is_required()


@pytest.mark.parametrize(
    ("person", "token", "words"),
    [
        ({"sub": "another"}, {}, "as someone else"),
        ({}, {"auth_time": int(time.time()) - 3600}, "didn’t ask who you are"),
    ],
    ids=["another", "remembered"],
)
def test_only_their_own_new_sign_in_confirms(person, token, words, provider, pia, client_of):
    provider.person, provider.id_token = provider.person | person, token
    assert words in provider.trip(client := stale(client_of(pia)), CONFIRM).text
    assert client.post(DELETE).url.startswith(CONFIRM)
    assert get_user(client) == pia


@pytest.mark.parametrize("auth_time", [None, 0])
def test_a_provider_that_keeps_no_time_can_still_confirm(auth_time, provider, pia, client_of):
    provider.id_token = {"auth_time": auth_time}
    provider.trip(client := stale(client_of(pia)), CONFIRM)
    assert client.get(DELETE).status_code == 200


def test_someone_banned_can_delete_their_account(provider, pia, moderator, client_of):
    moderation.sanction(moderator, pia, "ban", "Cheating.", None)
    client = stale(client_of(pia))
    provider.trip(client, client.get(DELETE).url)
    client.post(DELETE)
    assert not User.objects.filter(pk=pia.pk).exists()
    assert not SocialAccount.objects.exists()


@pytest.mark.parametrize("page", [LOGIN, "/accounts/signup/", "/admin/login/"])
def test_every_entrance_leads_to_the_only_way_in(page, only, client):
    shown = client.get(f"{page}?next=/join/", follow=True)
    assert shown.redirect_chain[-1][0] == f"{START}?next=%2Fjoin%2F"
    assert 'type="password"' not in shown.text


@pytest.mark.parametrize("page", [LOGIN, f"{LOGIN}?admin=1", "/accounts/signup/"])
def test_a_password_is_then_no_way_in(page, only, mina, client):
    assert client.post(page, MINA | {"username": "New", "password1": PASSWORD}).url == START
    assert get_user(client).is_anonymous
    assert not User.objects.filter(username="New").exists()


def test_a_superuser_gets_in_while_the_provider_is_down(only, provider, mina, client):
    User.objects.filter(pk=mina.pk).update(is_superuser=True, is_staff=True)
    links.link(mina, "hers")
    provider.faults[DISCOVERY] = lambda handler: None
    assert f"{LOGIN}?admin=1" in client.get(START).text
    assert 'type="password"' in client.get(f"{LOGIN}?admin=1").text
    client.post(f"{LOGIN}?admin=1", MINA)
    assert get_user(client) == mina


def test_a_reset_link_then_serves_only_to_link(only, provider, mina, jo, moderator, client_of):
    client, new = client_of(jo), "another long password"
    form = client.get(moderation.reset_path(moderator, mina, "")).url
    assert client.post(form, {"password1": new, "password2": new}).url == START
    assert get_user(client) == jo
    provider.trip(client)
    client.post(CLAIM, MINA | {"password": new})
    assert get_user(client) == links.owner_of("subject-1") == mina


def test_a_linked_member_then_has_no_use_for_a_password(
    only, mina, moderator, client_of, settings, run_tasks, mailoutbox
):
    settings.EMAIL_ENABLED = True
    User.objects.filter(pk=mina.pk).update(email="mina@example.org")
    links.link(mina, "hers")
    client = client_of(mina)
    assert "/accounts/password/" not in client.get("/accounts/").text
    assert client.get("/accounts/password/change/").url == "/accounts/"
    assert client.get(DELETE).url.startswith(CONFIRM)
    client.post(UNLINK, {"password": PASSWORD})
    assert links.is_linked(mina)
    Client().post("/accounts/password/reset/", {"email": "mina@example.org"})
    run_tasks()
    assert mailoutbox == []
    with pytest.raises(PermissionDenied):
        moderation.reset_path(moderator, mina, "")


def test_guests_have_their_own_switch(only, client):
    client.post("/new/", {"game": "boink", "nickname": "Jo"})
    assert get_user(client).is_guest


def test_the_host_can_unlink_an_account(pia):
    call_command("unlink_oidc", "pia")
    assert not links.is_linked(pia)
    with pytest.raises(CommandError, match="No account called pia"):
        call_command("unlink_oidc", "pia")


def test_someone_whose_link_is_gone_is_led_to_a_password(provider, pia, client, settings):
    """Signing out to sign in again would leave them with no way in."""
    settings.EMAIL_ENABLED = True
    User.objects.filter(pk=pia.pk).update(email="pia@example.org")
    provider.trip(client)
    links.unlink(pia)
    for path in (LINK, *GUARDED):
        assert "/accounts/password/reset/" in stale(client).get(path, follow=True).text
    assert client.get("/accounts/password/reset/").status_code == 200
    settings.SITE_URL = "https://cards.example.org"
    User.objects.filter(pk=pia.pk).update(is_staff=True)  # For whom no link would work.
    assert "Ask whoever runs this site" in client.get(LINK, follow=True).text


def test_nobody_is_then_promised_a_reset_link(only, provider, client, settings):
    settings.EMAIL_ENABLED = True
    assert "Used only for notifications" in provider.trip(client).text
    client.post(f"{START}welcome/", {"username": "Pia"})
    assert "Used only for notifications" in client.get("/accounts/").text
    User.objects.update(email="pia@example.org")
    assert "Reset links" not in provider.trip(client, f"{CONFIRM}?next=/accounts/email/").text
