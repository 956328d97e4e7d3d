"""Adding and removing factors, and who may."""

import json

import pytest
from allauth.account.decorators import reauthentication_required
from allauth.core import context
from allauth.core.exceptions import ReauthenticationRequired
from allauth.mfa.models import Authenticator
from django.core.management import CommandError, call_command

from accounts import addresses
from accounts.models import ModeratorAction
from accounts.second_factor import factors, passkeys
from tests.support.cast import PASSWORD
from tests.support.devices import device, who
from tests.support.factors import KEY, Passkey, app_code, challenge_on, give_app
from tests.support.pages import unzipped
from tests.support.two_step import (
    ADD_APP,
    ADD_PASSKEY,
    CODES,
    CONFIRM,
    OVERVIEW,
    add_app,
    add_passkey,
    codes_on,
    handed_off,
    key_on,
    sign_in_with_code,
)

REMOVE_APP, NEW_CODES = f"{OVERVIEW}app/remove/", f"{CODES}new/"


def guarded_pages(user):
    removals = [f"{OVERVIEW}passkeys/{each.pk}/remove/" for each in factors.passkeys_of(user)]
    return [ADD_APP, ADD_PASSKEY, REMOVE_APP, CODES, NEW_CODES, f"{CODES}file/", *removals]


def passes_allauths_check(client):
    request = client.get("/conduct/").wsgi_request
    try:
        with context.request_context(request):
            return reauthentication_required(lambda request: True)(request)
    except ReauthenticationRequired:
        return False


def test_adding_an_app_leads_to_the_recovery_codes(transactional_db, mina):
    addresses.choose(mina, "unconfirmed@example.org")
    client = device(name="Mina")
    assert OVERVIEW in client.get("/accounts/").text
    assert key_on(client.get(ADD_APP)) == key_on(client.post(ADD_APP, {"code": "1"}))
    assert key_on(client.get(ADD_APP)) == key_on(client.get(ADD_APP))
    codes = codes_on(add_app(client))
    assert len(set(codes)) == 10
    assert client.get(f"{CODES}file/").text.split() == codes
    assert client.get(ADD_APP).url == OVERVIEW


def test_someone_who_came_in_by_a_recovery_code_sees_their_new_ones(transactional_db, mina, client):
    old = give_app(mina)
    sign_in_with_code(client, "Mina", old[0])
    assert "9 codes left" in client.get(OVERVIEW).text
    new = codes_on(client.post(NEW_CODES, follow=True))
    assert sign_in_with_code(device(), "Mina", old[1]).status_code == 200
    assert sign_in_with_code(device(), "Mina", new[0]).status_code == 302


def test_removing_the_last_factor_turns_it_off(mina, client):
    sign_in_with_code(client, "Mina", give_app(mina)[0])
    client.post(REMOVE_APP)
    assert not factors.of(mina).exists()
    assert who(device(name="Mina")) == "Mina"


def test_nobody_removes_anothers_passkey(mina, otto, client_of):
    add_passkey(client_of(mina))
    assert client_of(otto).post(guarded_pages(mina)[-1]).status_code == 404


def test_passkeys_are_limited_and_their_names_stay_text(mina, client_of, monkeypatch):
    monkeypatch.setattr(passkeys, "MOST", 1)
    add_passkey(client := client_of(mina), "<i>Phone")
    assert "&lt;i&gt;Phone" in client.get(OVERVIEW).text
    another = Passkey("https://cards.example.org").create(challenge_on(client.get(ADD_PASSKEY)))
    assert "Remove one first" in client.post(ADD_PASSKEY, {"credential": another}).text


@pytest.mark.parametrize("has_password", [True, False])
@pytest.mark.parametrize("is_handed_off", [True, False])
def test_a_session_must_itself_show_a_factor(has_password, is_handed_off, mina, client_of):
    if not has_password:
        mina.set_unusable_password()
        mina.save()
    client = handed_off(mina) if is_handed_off else client_of(mina)
    add_passkey(client_of(mina))
    give_app(mina)
    before = list(factors.of(mina).values())
    assert client.post("/accounts/reauthenticate/", {"password": PASSWORD}).url == CONFIRM
    for path in (OVERVIEW, "/accounts/password/set/", *guarded_pages(mina)):
        assert {client.get(path).url, client.post(path).url} == {f"{CONFIRM}?next={path}"}
    assert list(factors.of(mina).values()) == before
    assert not passes_allauths_check(client)
    shown = client.post(f"{CONFIRM}?next={CODES}", {"code": app_code()}, follow=True)
    assert len(codes_on(shown)) == 10
    assert passes_allauths_check(client)


def test_a_factor_is_asked_for_again_before_a_later_change(mina, client, later):
    sign_in_with_code(client, "Mina", give_app(mina)[0])
    later()
    assert client.get(OVERVIEW).status_code == 200
    for path in guarded_pages(mina):
        assert client.post(path).url.startswith(CONFIRM)


def test_the_first_factor_takes_the_password_on_a_handed_off_device(mina):
    client = handed_off(mina)
    asking = client.get(ADD_PASSKEY).url
    assert "Incorrect password" in client.post(asking, {"password": "guess"}).text
    assert client.get(ADD_APP).status_code == 302
    assert client.post(asking, {"password": PASSWORD}).url == ADD_PASSKEY
    assert passes_allauths_check(client)
    add_passkey(client)


def test_with_no_password_the_first_factor_takes_a_new_sign_in(mina, client_of, later):
    mina.set_unusable_password()
    mina.save()
    own, other = client_of(mina), handed_off(mina)
    assert (own.get(ADD_APP).status_code, passes_allauths_check(own)) == (200, True)
    assert not passes_allauths_check(other)
    for path in (ADD_APP, ADD_PASSKEY, "/accounts/password/set/"):
        assert other.post(path).url == f"/accounts/password/none/?next={path}"
    later()
    assert "Ask whoever runs this site" in own.get(ADD_APP, follow=True).text


def test_the_export_lists_factors_without_their_secrets(mina, client_of):
    add_passkey(client := client_of(mina), "Phone")
    give_app(mina)
    account = unzipped(client.get("/my-data.zip"))["account.json"]
    listed = json.loads(account)["second_factors"]
    assert [(each["type"], each["name"]) for each in listed] == [
        ("webauthn", "Phone"),
        ("recovery_codes", ""),
        ("totp", ""),
    ]
    seed = factors.of(mina).get(type="recovery_codes").data["seed"]
    assert [secret for secret in (KEY, seed) if secret in account] == []


def test_factors_go_with_their_account(mina, client):
    sign_in_with_code(client, "Mina", give_app(mina)[0])
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert not Authenticator.objects.exists()


def test_the_command_rescues_someone_and_signs_out_their_lost_device(mina, otto):
    give_app(otto)
    sign_in_with_code(lost := device(), "Mina", give_app(mina)[0])
    call_command("reset_second_factor", "mina")
    assert (who(lost), who(device(name="Mina")), factors.has_any(otto)) == (None, "Mina", True)
    call_command("reset_second_factor", "Mina")  # There is nothing more to do, or to log.
    assert f"two-step sign-in for Mina (user {mina.pk})" in ModeratorAction.objects.get().wording
    with pytest.raises(CommandError, match="No account is called 'Nobody'"):
        call_command("reset_second_factor", "Nobody")
