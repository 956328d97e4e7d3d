"""Where the provider and second factors meet."""

import pytest
from django.contrib.auth import get_user
from django.urls import reverse

from accounts import moderation
from accounts.models import User
from games.oidc import links
from tests.support.cast import PASSWORD, lobby
from tests.support.factors import give_app
from tests.support.oidc import DISCOVERY, START
from tests.support.two_step import (
    ADD_APP,
    CONFIRM,
    PASSKEY_SIGN_IN,
    SECOND_STEP,
    add_passkey,
    handed_off,
    sign_in_by_passkey,
)


def test_a_guest_shows_a_second_factor_after_the_provider(provider, pia, jo, client_of, settings):
    settings.OIDC_ONLY = True
    code, room, client = give_app(pia)[0], lobby("boyo", jo), client_of(jo)
    step = provider.trip(client, f"{START}?next={room.get_absolute_url()}").redirect_chain[-1][0]
    assert (step, get_user(client)) == (reverse("mfa_authenticate"), jo)
    assert client.post(step, {"code": code}).url == room.get_absolute_url()
    assert (get_user(client), room.seats.filter(user=pia).exists()) == (pia, True)


def test_a_claim_links_only_after_the_second_factor(provider, mina, jo, client_of, settings):
    settings.OIDC_ONLY = True
    code, client = give_app(mina)[0], client_of(jo)
    provider.trip(client)
    step = client.post(f"{START}claim/", {"login": "Mina", "password": PASSWORD}).url
    assert not links.is_linked(mina)
    client.post(step, {"code": code})
    assert get_user(client) == links.owner_of("subject-1") == mina


def test_the_provider_confirms_a_first_factor_and_never_replaces_one(provider, pia, client_of):
    client, page = client_of(pia), reverse("mfa_activate_totp")
    (session := client.session)["signed_in_at"] = 0
    session.save()
    assert provider.trip(client, client.get(page).url).redirect_chain[-1][0] == page
    give_app(pia)
    assert client.get(reverse("mfa_deactivate_totp")).url.startswith(reverse("mfa_reauthenticate"))


BACKUPS = "/admin/status/backups/"
GUARDED = ("/accounts/delete/", "/accounts/name/", "/accounts/email/", "/accounts/password/set/")


@pytest.mark.parametrize("page", [ADD_APP, BACKUPS, *GUARDED])
def test_a_browser_that_the_provider_remembers_has_shown_nothing(page, provider, pia, client):
    User.objects.filter(pk=pia.pk).update(is_staff=True, is_superuser=True)
    provider.trip(client)
    asking = client.get(page).url
    assert asking == f"{START}confirm/?next={page}"
    assert provider.trip(client, asking).redirect_chain[-1][0] == page


@pytest.mark.parametrize("page", GUARDED)
def test_a_factor_confirms_in_place_of_the_provider(page, provider, pia):
    client = handed_off(pia)
    provider.trip(client, f"{START}confirm/")
    code = give_app(pia)[0]
    provider.faults[DISCOVERY] = lambda handler: None
    asking = f"{CONFIRM}?next={page}"
    assert client.post(page).url == asking
    assert client.post(f"{START}confirm/?next={page}").url.startswith(CONFIRM)
    assert client.post(asking, {"code": code}).url == page
    assert client.get(page).status_code == 200


def test_someone_banned_shows_their_factor_to_delete_their_account(pia, moderator, client_of):
    moderation.sanction(moderator, pia, "ban", "Cheating.", None)
    code, client = give_app(pia)[0], client_of(pia)
    client.post(client.get("/accounts/delete/").url, {"code": code})
    client.post("/accounts/delete/")
    assert not User.objects.filter(pk=pia.pk).exists()


@pytest.fixture
def public(settings):
    settings.SITE_URL = "https://cards.example.org"
    settings.SECURE_PROXY_SSL_HEADER = ("SERVER_NAME", "testserver")


def test_a_passkey_that_is_turned_away_excuses_no_second_step(
    public, provider, mina, jo, client_of, settings
):
    passkey, client = add_passkey(client_of(mina)), client_of(jo)
    links.link(mina, "subject-1")
    settings.OIDC_ONLY = True
    assert sign_in_by_passkey(client, passkey).url == START
    assert provider.trip(client).redirect_chain[-1][0] == SECOND_STEP
    assert get_user(client) == jo


def test_only_admins_are_then_offered_a_passkey(public, provider, client, client_of, settings):
    root = User.objects.create_superuser("Root", password=PASSWORD)
    passkey = add_passkey(client_of(root))
    settings.OIDC_ONLY = True
    assert PASSKEY_SIGN_IN not in client.get("/accounts/login/", follow=True).text
    again = client.post(PASSKEY_SIGN_IN, {"credential": "{}", "next": "/admin/"}, follow=True)
    assert PASSKEY_SIGN_IN in again.text
    assert again.context["redirect_field_value"] == "/admin/"
    sign_in_by_passkey(client, passkey)
    assert client.get("/admin/").status_code == 200
