"""Making an account through the provider, and coming back to it."""

import pytest
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.test import Client

from accounts import moderation
from accounts.models import Invitation, SiteSwitches, User
from accounts.sign_in_limits import SIGN_INS
from games.oidc import links, newcomers
from tests.support.cast import PASSWORD, lobby, play_out, table
from tests.support.oidc import START, address_in, query_of, scripted_provider

WELCOME, CLAIM = f"{START}welcome/", f"{START}claim/"


def path_of(response):
    return response.redirect_chain[-1][0]


def test_with_no_provider_nothing_of_it_shows(client, mina, client_of):
    pages = client.get("/accounts/login/"), client.get("/accounts/signup/")
    assert not any("oidc" in page.text for page in (*pages, client_of(mina).get("/accounts/")))


def test_who_may_open_each_page(provider, pia, mina, jo, client_of):
    def opened(client):
        pages = ("", "welcome/", "claim/", "link/", "unlink/", "confirm/")
        return {page for page in pages if client.get(START + page).status_code == 200}

    visitor = Client()
    assert opened(visitor) == opened(client_of(jo)) == {""}
    assert (opened(client_of(mina)), opened(client_of(pia))) == ({"link/"}, {"confirm/"})
    provider.person["sub"] = "new"
    provider.trip(visitor)
    assert opened(visitor) == {"", "welcome/", "claim/"}


def test_a_guest_makes_an_account_and_keeps_seats_and_matches(provider, jo, otto, client_of):
    play_out(table("boyo", jo, otto, rounds=1))
    room, client = lobby("boyo", jo).get_absolute_url(), client_of(jo)
    assert f'action="{START}?next=' in client.get(f"/accounts/signup/?next={room}").text
    page = provider.trip(client, f"{START}?next={room}")
    assert 'value="Pia"' in page.text
    assert get_user(client).is_guest
    assert client.post(path_of(page), {"username": "Pia"}).url == room
    pia = get_user(client)
    assert (pia.pk, pia.name, pia.is_guest, pia.has_usable_password()) == (jo.pk, "Pia", 0, 0)
    assert (pia.plays.count(), links.owner_of("subject-1")) == (1, pia)


def test_a_guest_is_merged_into_the_account_that_they_sign_in_to(provider, pia, jo, client_of):
    room, client = lobby("boyo", jo), client_of(jo)
    page = provider.trip(client, f"{START}?next={room.get_absolute_url()}")
    assert (path_of(page), get_user(client)) == (room.get_absolute_url(), pia)
    assert room.seats.filter(user=pia).exists()
    assert not User.objects.filter(pk=jo.pk).exists()


def test_it_never_leads_on_to_another_site(provider, pia, client):
    assert path_of(provider.trip(client, f"{START}?next=https://other.invalid/")) == "/"


@pytest.mark.parametrize("name", ["Mina", "Admin", "x" * 21, "pia@example.org", "<b>"])
def test_a_name_that_the_rules_refuse_is_not_suggested(name, provider, mina, client):
    provider.person["preferred_username"] = name
    page = provider.trip(client)
    assert "is taken or can’t be used here" in page.text
    assert not page.context["form"]["username"].value()
    assert "That name is taken." in client.post(WELCOME, {"username": "mina"}).text
    client.post(WELCOME, {"username": "Pia"})
    assert get_user(client).name == "Pia"


@pytest.mark.parametrize(
    ("verified", "typed", "counts"),
    [
        (True, "pia@example.org", True),
        (True, "other@example.org", False),
        ("false", "pia@example.org", False),
        (None, "pia@example.org", False),
    ],
)
def test_an_address_counts_if_the_provider_vouches_for_it(
    verified, typed, counts, provider, client, settings, run_tasks, mailoutbox
):
    settings.EMAIL_ENABLED = True
    provider.person |= {"email": "Pia@example.org", "email_verified": verified}
    assert 'value="pia@example.org"' in provider.trip(client).text
    client.post(WELCOME, {"username": "Pia", "email": typed})
    run_tasks()
    assert get_user(client).email == (typed if counts else "")
    assert [mail.to for mail in mailoutbox] == ([] if counts else [[typed]])


def test_an_address_in_common_joins_nothing(provider, mina, client, settings):
    settings.EMAIL_ENABLED = True
    EmailAddress.objects.create(user=mina, email="m@example.org", verified=True).set_as_primary()
    provider.person |= {"email": "m@example.org", "email_verified": True}
    assert path_of(provider.trip(client)) == WELCOME
    client.post(WELCOME, {"username": "Pia", "email": "m@example.org"})
    assert (get_user(client).name, get_user(client).email) == ("Pia", "")
    assert not links.is_linked(mina)


def test_no_token_or_other_claim_is_stored(provider, client):
    provider.person |= {"birthdate": "1980-01-01", "family_name": "Lund"}
    provider.trip(client)
    client.post(WELCOME, {"username": "Pia"})
    sessions = [each.get_decoded() for each in Session.objects.all()]
    stored = repr([sessions, *User.objects.values(), *SocialAccount.objects.values()])
    assert [each for each in (*provider.secrets, "1980", "Lund") if each in stored] == []
    assert not SocialToken.objects.exists()
    assert "oidc_newcomer" not in client.session


def test_another_issuers_subject_is_a_stranger(provider, pia):
    provider.person["sub"] = "new"
    provider.trip(half_way := Client())
    with scripted_provider() as other:
        assert path_of(other.trip(stranger := Client())) == WELCOME
        assert half_way.get(WELCOME).url == START
    assert get_user(stranger).is_anonymous


def test_the_way_back_works_once_and_in_one_browser(provider, pia, client):
    address = address_in(client.post(START))
    assert query_of(address)["code_challenge_method"] == "S256"
    back, other = provider.authorize(address), Client()
    assert "already used or has run out" in other.get(back, follow=True).text
    assert get_user(other).is_anonymous
    client.get(back)
    assert "already used or has run out" in client.get(back, follow=True).text
    assert get_user(client) == pia


def test_a_newcomer_has_only_so_long(provider, client, monkeypatch):
    provider.trip(client)
    monkeypatch.setattr(newcomers, "KEPT_SECONDS", -1)
    assert client.post(WELCOME, {"username": "Pia"}).url == START
    assert not User.objects.filter(username="Pia").exists()


def test_two_browsers_make_one_account(provider, jo, client_of):
    provider.trip(first := Client())
    provider.trip(second := client_of(jo))
    first.post(WELCOME, {"username": "Pia"})
    assert "already linked" in second.post(WELCOME, {"username": "Pia2"}, follow=True).text
    assert (get_user(second).name, get_user(second).is_guest) == ("Jo", True)


@pytest.mark.parametrize("switch", [{"sign_ups": False}, {"by_invitation": True}])
def test_closed_sign_ups_hold_and_members_still_get_in(switch, provider, mina, client):
    SiteSwitches.objects.create(pk=1, **switch)
    assert CLAIM in provider.trip(client).text
    client.post(WELCOME, {"username": "Pia"})
    assert not User.objects.filter(username="Pia").exists()
    client.post(CLAIM, {"login": "mina", "password": PASSWORD})
    provider.trip(later := Client())
    assert get_user(client) == get_user(later) == mina


def test_an_invitation_survives_the_trip_and_is_used_up(provider, client, settings):
    settings.OIDC_ONLY = True
    SiteSwitches.objects.create(pk=1, by_invitation=True)
    start = client.get(Invitation.objects.create().path).url
    client.post(path_of(provider.trip(client, start)), {"username": "Pia"})
    assert get_user(client).name == "Pia"
    provider.person["sub"] = "another"
    assert "This invitation has been used" in provider.trip(Client(), start).text


def test_a_ban_holds_for_the_account_and_its_browser(provider, pia, mina, moderator, client):
    moderation.sanction(moderator, pia, "ban", "Cheating.", None)
    assert provider.trip(client).status_code == 403
    client.post("/accounts/logout/")
    provider.person["sub"] = "another"
    assert provider.trip(client).status_code == 403
    assert client.post(WELCOME, {"username": "Again"}).status_code == 403
    links.link(mina, "another")
    assert (provider.trip(client).status_code, get_user(client)) == (200, mina)


def test_an_account_that_is_switched_off_stays_out(provider, pia, client):
    User.objects.filter(pk=pia.pk).update(is_active=False)
    assert "switched off" in provider.trip(client).text
    assert get_user(client).is_anonymous


def test_trips_count_as_sign_in_attempts(provider, client):
    for _ in range(SIGN_INS.most):
        SIGN_INS.spend("127.0.0.1")
    assert client.post(START).status_code == 429
