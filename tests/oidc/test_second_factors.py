"""Where the provider and second factors meet."""

from django.contrib.auth import get_user
from django.urls import reverse

from games.oidc import links
from tests.support.cast import PASSWORD, lobby
from tests.support.factors import give_app
from tests.support.oidc import START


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
