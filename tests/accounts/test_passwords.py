"""Every way of changing a password has the same effects."""

from unittest.mock import patch

import pytest
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.test import Client

from accounts import moderation
from accounts.models import User
from games.api.services import tokens
from tests.support.cast import PASSWORD
from tests.support.pages import sign_in

NEW_PASSWORD = "two red kings"
NEW = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}


def on_the_page(user, moderator):
    sign_in(client := Client(), user.username)
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW})


def by_a_link(user, moderator):
    client = Client()
    client.post(client.get(moderation.reset_path(moderator, user, "")).url, NEW)


def by_the_command(user, moderator):
    with patch("getpass.getpass", return_value=NEW_PASSWORD):
        call_command("changepassword", user.username)


def status_of(token):
    return Client().get("/api/v1/me", headers={"Authorization": f"Bearer {token}"}).status_code


@pytest.mark.parametrize("change", [on_the_page, by_a_link, by_the_command])
def test_the_old_password_leaves_no_way_in(change, mina, moderator, client_of):
    elsewhere, token = client_of(mina), tokens.issue(mina)
    change(mina, moderator)
    assert (elsewhere.get("/accounts/").status_code, status_of(token)) == (302, 401)
    assert sign_in(Client(), "Mina", NEW_PASSWORD).url == "/"


def test_a_stronger_hash_of_the_same_password_is_no_change(mina, client):
    weak = make_password(PASSWORD, salt="short")
    User.objects.update(password=weak)
    token = tokens.issue(mina)
    sign_in(client, "Mina")
    assert (User.objects.get().password != weak, status_of(token)) == (True, 200)


@pytest.mark.parametrize(("own", "words"), [("fr", "mot de passe"), ("", "passwort")])
def test_a_guests_reset_is_confirmed_in_the_next_pages_language(
    own, words, mina, jo, moderator, client_of
):
    User.objects.filter(pk=mina.pk).update(language=own)
    client = client_of(jo)
    client.post("/accounts/language/", {"language": "de"})
    form = client.get(moderation.reset_path(moderator, mina, "")).url
    [message] = client.post(form, NEW, follow=True).context["messages"]
    assert words in str(message).lower()
