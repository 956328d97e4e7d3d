"""Signing up holds up no table, and gives each name to one person."""

import pytest
from django.db import connection

from accounts.hashers import QueuedArgon2Hasher
from accounts.models import Invitation, SiteSwitches, User
from games.rooms.services import changes
from tests.support.cast import PASSWORD

PIA = {"username": "Pia", "password1": PASSWORD}


@pytest.fixture
def while_hashing(monkeypatch, settings):
    settings.PASSWORD_HASHERS = ["accounts.hashers.QueuedArgon2Hasher"]
    encode = QueuedArgon2Hasher.encode

    def arrange(act):
        def act_then_encode(*arguments):
            act()
            return encode(*arguments)

        monkeypatch.setattr(QueuedArgon2Hasher, "encode", act_then_encode)

    return arrange


def test_the_database_is_free_for_moves(transactional_db, client, while_hashing):
    was_locked = []
    while_hashing(lambda: was_locked.append(connection.in_atomic_block))
    client.post("/accounts/signup/", PIA)
    assert was_locked == [False]
    assert User.objects.get().check_password(PASSWORD)


@pytest.mark.parametrize(
    "rival", ["Pia", "PIA", "P\N{CYRILLIC SMALL LETTER BYELORUSSIAN-UKRAINIAN I}a"]
)
def test_a_name_taken_meanwhile_is_refused_and_nothing_is_lost(rival, jo, client_of, while_hashing):
    SiteSwitches(pk=1, by_invitation=True).save()
    invitation, client = Invitation.objects.create(), client_of(jo)
    while_hashing(lambda: User.objects.create(username=rival))
    page = client.post(f"/accounts/signup/?invitation={invitation.key}", PIA)
    assert page.context["form"].errors == {"username": ["That name is taken."]}
    assert 'value="Pia"' in page.text
    assert [user.username for user in User.registered_as("Pia")] == [rival]
    assert (client.get("/").context["user"].name, Invitation.objects.get().used) == (jo.name, 0)


def test_a_sites_first_sign_up_redraws_no_table(db, client, monkeypatch):
    redraws = []
    monkeypatch.setattr(changes, "redraw_all", lambda: redraws.append("all"))
    assert client.post("/accounts/signup/", PIA).url == "/"
    assert redraws == []


def test_a_guests_second_tab_does_not_overwrite_the_first(jo, client_of, while_hashing):
    client = client_of(jo)
    while_hashing(lambda: User.objects.update(is_guest=False, username="Joanna"))
    page = client.post("/accounts/signup/", PIA)
    assert (page.status_code, "That form went stale" in page.text) == (403, True)
    assert User.objects.get().username == "Joanna"
