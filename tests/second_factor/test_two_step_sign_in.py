"""Signing in with a second factor, and what a guest keeps."""

import pytest
from django.core.cache import cache
from django.test import Client

from accounts import moderation
from accounts.models import SiteSwitches, User
from accounts.second_factor import factors, forms
from tests.support.cast import PASSWORD, lobby, play_out, table
from tests.support.devices import device, who
from tests.support.factors import app_code, challenge_on, give_app
from tests.support.pages import sign_in
from tests.support.two_step import (
    ADD_PASSKEY,
    OVERVIEW,
    PASSKEY_SIGN_IN,
    SECOND_STEP,
    add_passkey,
    passkey_answer,
    sign_in_by_passkey,
    sign_in_with_code,
)


@pytest.fixture
def passkey(mina, client_of):
    return add_passkey(client_of(mina))


@pytest.fixture(params=["app", "recovery code", "password and passkey", "passkey"])
def sign_in_as_mina(request, mina, passkey):
    codes = give_app(mina)

    def by_password_and_passkey(client):
        sign_in(client, "Mina")
        client.post(SECOND_STEP, {"credential": passkey.get(challenge_on(client.get(SECOND_STEP)))})

    return {
        "app": lambda client: sign_in_with_code(client, "Mina", app_code()),
        "recovery code": lambda client: sign_in_with_code(client, "Mina", codes[0]),
        "password and passkey": by_password_and_passkey,
        "passkey": lambda client: sign_in_by_passkey(client, passkey),
    }[request.param]


def test_a_guest_keeps_their_seat_and_history(sign_in_as_mina, mina, otto, jo, client_of):
    play_out(table("boyo", otto, jo, rounds=1))
    room, client = lobby("boyo", otto, jo), client_of(jo)
    sign_in_as_mina(client)
    assert who(client) == "Mina"
    assert (room.seats.filter(user=mina).count(), mina.plays.count()) == (1, 1)
    assert client.get(OVERVIEW).status_code == 200  # The new session knows what was shown.


def test_a_ban_holds(sign_in_as_mina, mina, moderator, client):
    moderation.sanction(moderator, mina, "ban", "Cheating.", None)
    sign_in_as_mina(client)
    assert "Cheating." in client.get("/").text
    assert client.get(OVERVIEW).status_code == 403


def test_a_browser_that_someone_banned_has_left_lets_others_in(
    sign_in_as_mina, otto, moderator, client_of
):
    SiteSwitches.objects.update_or_create(pk=1, defaults={"by_invitation": True})
    moderation.sanction(moderator, otto, "ban", "Cheating.", None)
    (client := client_of(otto)).post("/accounts/logout/")
    sign_in_as_mina(client)
    assert who(client) == "Mina"


def test_a_new_secret_key_leaves_every_factor_working(sign_in_as_mina, client, settings):
    settings.SECRET_KEY = "another key"
    sign_in_as_mina(client)
    assert who(client) == "Mina"


@pytest.mark.parametrize("answer", [{}, {"code": "0"}, {"cancel": ""}, {"credential": ""}])
def test_a_guest_loses_nothing_by_giving_up(answer, mina, otto, jo, client_of):
    give_app(mina)
    room, client = lobby("boyo", otto, jo), client_of(jo)
    assert sign_in(client, "Mina").url == SECOND_STEP
    assert client.post(SECOND_STEP, answer, follow=True).status_code == 200
    assert (who(client), room.seats.filter(user=jo).count()) == ("Jo", 1)


@pytest.mark.parametrize("change", ["cancelled", "late", "password", "inactive", "deleted"])
def test_the_second_step_can_run_out(change, mina, jo, client_of, settings):
    give_app(mina)
    sign_in(client := client_of(jo), "Mina")
    account = User.objects.filter(pk=mina.pk)
    {
        "cancelled": lambda: client.post(SECOND_STEP, {"cancel": ""}),
        "late": lambda: setattr(settings, "ACCOUNT_LOGIN_TIMEOUT", -1),
        "password": lambda: account.update(password="another"),
        "inactive": lambda: account.update(is_active=False),
        "deleted": account.delete,
    }[change]()
    assert "has run out" in client.post(SECOND_STEP, {"code": app_code()}, follow=True).text
    assert who(client) == "Jo"


def test_either_way_leads_on_to_where_they_were_going(mina, passkey):
    give_app(mina)
    first, second, onward = Client(), Client(), {"next": "/friends/"}
    first.post("/accounts/login/", {"login": "Mina", "password": PASSWORD, **onward})
    assert first.post(SECOND_STEP, {"code": app_code()}).url == "/friends/"
    assert second.post(PASSKEY_SIGN_IN, passkey_answer(second, passkey) | onward).url == "/friends/"


def test_a_code_works_once(mina):
    for code in (give_app(mina)[0], app_code()):
        assert sign_in_with_code(device(), "Mina", code).status_code == 302
        assert "or has been used" in sign_in_with_code(device(), "Mina", code).text


def test_guesses_are_limited_across_devices_and_passwords(mina, passkey, client):
    give_app(mina)
    for _ in range(forms.WRONG_CODES.most):
        assert "isn’t right" in sign_in_with_code(device(), "Mina", "1").text
    mina.set_password(PASSWORD)
    mina.save()
    assert "in five minutes" in sign_in_with_code(client, "Mina", app_code()).text
    sign_in_by_passkey(client, passkey)
    assert who(client) == "Mina"


def test_patient_guesses_are_limited_too(mina, client):
    give_app(mina)
    sign_in(client, "Mina")
    for _ in range(forms.WRONG_CODES_IN_A_DAY.most):
        assert "isn’t right" in client.post(SECOND_STEP, {"code": "1"}).text
        cache.delete(forms.WRONG_CODES._key(factors.of(mina)[0].pk))  # Five minutes pass.
    assert "tomorrow" in client.post(SECOND_STEP, {"code": app_code()}).text


@pytest.mark.parametrize("is_guest", [False, True])
def test_a_reset_link_leaves_the_second_step(is_guest, mina, jo, moderator, client_of):
    give_app(mina)
    client = client_of(jo) if is_guest else Client()
    form = client.get(moderation.reset_path(moderator, mina, "Asked.")).url
    client.post(form, dict.fromkeys(("password1", "password2"), "a-new-secret"))
    if not is_guest:
        sign_in(client, "Mina", "a-new-secret")
    assert who(client) == ("Jo" if is_guest else None)
    client.post(SECOND_STEP, {"code": app_code()})
    assert who(client) == "Mina"


def test_a_passkey_alone_must_be_unlocked_for_this_site_and_challenge(passkey, client):
    sign_in_by_passkey(client, passkey, is_unlocked=False)
    answer = passkey_answer(Client(), passkey)
    client.post(PASSKEY_SIGN_IN, answer)
    passkey.origin = "https://cards.example.net"
    sign_in_by_passkey(client, passkey)
    assert client.get("/accounts/login/").text.count("That passkey didn’t work") == 3
    assert who(client) is None


def test_nonsense_for_a_passkey_gets_a_message(mina, otto, passkey, client, client_of):
    sign_in(client, "Mina")
    parts = '{"id": "a", "rawId": %s, "response": %s}'
    shapes = (parts % ('"aa"', "1"), parts % ("[]", "{}"), parts % ("null", "null"))
    for text in ("", "x", "1", "[1]", "{}", '{"a": 1}', "[" * 9000, "1" * 30_000, *shapes):
        for asker, path in (
            (client, SECOND_STEP),
            (client, PASSKEY_SIGN_IN),
            (client_of(otto), ADD_PASSKEY),
        ):
            page = asker.post(path, {"credential": text}, follow=True)
            assert "That passkey didn’t work" in page.text, (path, text[:60])


@pytest.mark.parametrize(
    ("host", "secure", "is_offered"),
    [
        ("localhost:8000", False, True),
        ("cards.lan", True, True),
        ("cards.lan", False, False),
        ("127.0.0.1:8000", False, False),
        ("192.168.1.5", True, False),
        ("[::1]:8000", True, False),
    ],
)
def test_passkeys_are_offered_only_where_they_work(
    host, secure, is_offered, mina, client, client_of, settings
):
    settings.SITE_URL, settings.SECURE_PROXY_SSL_HEADER = "", None
    there = {"headers": {"Host": host}, "secure": secure}
    assert (PASSKEY_SIGN_IN in client.get("/accounts/login/", **there).text) == is_offered
    assert (ADD_PASSKEY in client_of(mina).get(OVERVIEW, **there).text) == is_offered
