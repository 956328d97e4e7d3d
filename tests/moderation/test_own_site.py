"""The site's own name, its page of conduct and contact, and sign-up by invitation."""

import re
from datetime import timedelta
from email import message_from_bytes
from email.policy import default
from html import unescape

import pytest
from django.core import mail
from django.test import Client
from django.utils import timezone

from accounts import moderation
from accounts.adapter import AccountAdapter
from accounts.models import Invitation, ModeratorAction, SiteSwitches, User
from tests.support.cast import PASSWORD, lobby

NAME = "Ann & <Bo>’s"


def test_the_name_is_everywhere_and_stays_text(admin_client, mina, client_of):
    admin_client.post("/admin/accounts/siteswitches/1/change/", {"name": NAME})
    pages = [client_of(mina).get(path) for path in ("/", "/rules/boyo/")]
    pages += [client_of(mina).get(lobby("boyo", mina).get_absolute_url())]
    for page in (*pages, admin_client.get("/admin/accounts/user/")):
        assert "<Bo>" not in page.text
        assert unescape(page.text).count(NAME) >= 2
        assert "BOYO &amp; Boink" not in page.text
    assert admin_client.get("/manifest.webmanifest").json()["name"] == NAME


def test_mail_has_the_name(client, settings, run_tasks):
    settings.EMAIL_ENABLED = True
    SiteSwitches(pk=1, name=NAME).save()
    User.objects.create_user("Pia", "pia@example.com", PASSWORD)
    client.post("/accounts/password/reset/", {"email": "pia@example.com"})
    run_tasks()
    [sent] = mail.outbox
    assert sent.subject == f"Reset your {NAME} password"
    assert NAME in sent.body
    [sender] = message_from_bytes(sent.message().as_bytes(), policy=default)["From"].addresses
    assert (sender.display_name, sender.addr_spec) == (NAME, "boyoboink@localhost")


def test_conduct_and_contact_are_text_that_even_the_banned_can_read(mina, moderator, client_of):
    client = client_of(mina)
    assert "Be kind" in client.get("/conduct/").text
    SiteSwitches(pk=1, conduct="No <b>shouting</b>.\n\nEver.", contact="ann@example.com").save()
    moderation.sanction(moderator, mina, "ban", "Shouting.", None)
    assert 'href="/conduct/"' in client.get("/").text
    text = client.get("/conduct/").text
    assert "<p>No &lt;b&gt;shouting&lt;/b&gt;.</p>" in text
    assert 'href="mailto:ann@example.com"' in text


@pytest.fixture
def invitation(db):
    SiteSwitches(pk=1, by_invitation=True).save()
    return Invitation.objects.create(note="Cousins", uses=2)


def signs_up(path, name, client=None):
    (client or Client()).post(path, {"username": name, "password1": PASSWORD})
    return User.objects.filter(username=name).exists()


def test_an_invitation_makes_as_many_accounts_as_it_says(invitation, jo, client_of):
    assert not signs_up("/accounts/signup/", "Ann")
    assert not signs_up("/accounts/signup/?invitation=%00", "Ann")
    assert not signs_up(invitation.path, "two words")  # A refused form uses nothing up.
    assert signs_up(f"{invitation.path}),", "Ann")
    assert signs_up(invitation.path, "Joanna", client_of(jo))
    assert User.objects.get(username="Joanna").pk == jo.pk
    assert not signs_up(invitation.path, "Cy")
    assert "has been used" in Client().get(invitation.path).text


def test_the_last_use_goes_to_one_of_two_who_were_both_let_in(invitation, monkeypatch):
    Invitation.objects.update(used=1)
    monkeypatch.setattr(AccountAdapter, "is_open_for_signup", lambda *_: True)
    assert [signs_up(invitation.path, name) for name in ("Ann", "Bo")] == [True, False]


def test_an_invitation_runs_out_and_does_not_open_closed_sign_ups(invitation):
    SiteSwitches.objects.update(sign_ups=False)
    assert not signs_up(invitation.path, "Ann")
    SiteSwitches.objects.update(sign_ups=True)
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert not signs_up(invitation.path, "Ann")


def test_no_page_offers_a_sign_up_that_needs_an_invitation(invitation, jo, client, client_of):
    assert "/signup/" not in client.get("/").text + client.get("/accounts/login/").text
    assert "/signup/" not in client_of(jo).get("/accounts/").text


def test_an_admin_makes_an_invitation_and_is_shown_its_link(admin_client, invitation):
    data = {"note": "Ann", "uses": 1}
    page = admin_client.post("/admin/accounts/invitation/add/", data, follow=True)
    assert signs_up(re.search(r'value="(http[^"]+)"', page.text)[1], "Ann")
    assert ModeratorAction.objects.get().wording == "Invitation “Ann”: Added."
