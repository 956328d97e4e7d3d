"""An email address counts once it is confirmed."""

import re

import pytest
from allauth.account.models import EmailAddress
from django.core import mail
from django.test import Client

from accounts import addresses
from accounts.models import User
from tests.support.cast import PASSWORD, lobby

ADDRESS = "pia@example.org"
ASKED = "Please confirm"


@pytest.fixture(autouse=True)
def sends_mail(settings, monkeypatch, run_tasks):
    """Each form's mail is sent before the test goes on."""
    settings.EMAIL_ENABLED, post = True, Client.post

    def post_and_send(*args, **kwargs):
        response = post(*args, **kwargs)
        run_tasks()
        return response

    monkeypatch.setattr(Client, "post", post_and_send)


def sign_up(name, email=ADDRESS):
    client = Client()
    form = {"username": name, "email": email, "password1": PASSWORD}
    assert client.post("/accounts/signup/", form).url == "/"
    return client


def change_to(client, email):
    return client.post("/accounts/email/", {"email": email, "password": PASSWORD}, follow=True)


def last_link():
    return re.search(r"http://\S+", mail.outbox[-1].body)[0]


def resets_for(email):
    """The accounts that the address's owner is sent a link to."""
    mail.outbox.clear()
    Client().post("/accounts/password/reset/", {"email": email})
    return {re.match(r"Hello (\w+)", each.body)[1] for each in mail.outbox}


def test_a_newcomer_plays_at_once_and_confirms_later():
    client = sign_up("Pia", "Pia@example.org")
    link = last_link()
    assert client.post("/new/", {"game": "boyo"}, follow=True).request["PATH_INFO"][:3] == "/r/"
    assert (ASKED in client.get("/accounts/").text, resets_for(ADDRESS)) == (True, set())
    assert "<bdi>Pia</bdi></b> gave" in client.get(link).text
    assert resets_for(ADDRESS) == set()  # A mail scanner opens links.
    assert "is confirmed" in client.post(link, follow=True).text
    assert (ASKED in client.get("/").text, resets_for(ADDRESS)) == (False, {"Pia"})
    assert "has expired" in client.post(link).text


def test_typing_someones_address_neither_blocks_them_nor_catches_their_reset():
    sign_up("Stranger")
    strangers_link = last_link()
    assert resets_for(ADDRESS) == set()
    sign_up("Pia").post(last_link())
    assert "Another account has" in Client().get(strangers_link).text
    Client().post(strangers_link)
    assert resets_for(ADDRESS) == {"Pia"}


def test_no_form_tells_whose_address_has_an_account():
    sign_up("Pia").post(last_link())
    seen = set()
    for name, email in (("Ada", ADDRESS), ("Ben", "nobody@example.org")):
        client = sign_up(name, email)
        pages = client.get("/"), change_to(client, email)
        seen.add(tuple(str(*page.context["messages"]).replace(email, "") for page in pages))
    assert len(seen) == 1


@pytest.mark.parametrize("has_allauths_row", [True, False])
def test_a_stored_address_goes_on_working_and_its_owner_is_asked(has_allauths_row, client_of):
    pia = User.objects.create_user("Pia", ADDRESS, PASSWORD)
    if has_allauths_row:  # Sign-up made one, and the email page did not.
        EmailAddress.objects.create(user=pia, email=ADDRESS, primary=True)
    client = client_of(pia)
    assert (ASKED in client.get("/").text, resets_for(ADDRESS)) == (True, {"Pia"})
    client.post("/accounts/email/send/")
    client.post(last_link(), follow=True)
    assert (ASKED in client.get("/").text, resets_for(ADDRESS)) == (False, {"Pia"})


@pytest.mark.parametrize("stored", [ADDRESS, "Pia@example.org"])
def test_confirming_an_address_leaves_its_reset_link_working(stored, client_of):
    client = client_of(User.objects.create_user("Pia", stored, PASSWORD))
    resets_for(ADDRESS)
    reset_link = last_link()
    client.post("/accounts/email/send/")
    assert "is confirmed" in client.post(last_link(), follow=True).text
    assert 'name="password1"' in Client().get(reset_link, follow=True).text
    change_to(client, "new@example.org")
    client.post(last_link())
    assert 'name="password1"' not in Client().get(reset_link, follow=True).text


def test_confirming_for_a_second_account_does_not_lock_the_stored_one_out():
    User.objects.create_user("Old", "Pia@example.org", PASSWORD)
    sign_up("Pia").post(last_link())
    assert resets_for(ADDRESS) == {"Old", "Pia"}


def test_a_guest_is_shown_whose_account_a_reset_would_join(jo, client_of):
    User.objects.create_user("Stranger", ADDRESS, PASSWORD)
    resets_for(ADDRESS)
    assert "account <b><bdi>Stranger</bdi>" in client_of(jo).get(last_link(), follow=True).text


def test_confirming_in_a_guests_browser_leaves_the_guest_as_they_were(jo, client_of):
    room, guest = lobby("boyo", jo), client_of(jo)
    sign_up("Pia")
    guest.get(last_link())
    assert guest.post(last_link(), follow=True).context["user"] == jo
    assert room.seats.get().user == jo


def test_the_old_address_holds_until_the_new_one_is_confirmed():
    (client := sign_up("Pia")).post(last_link())
    change_to(client, "typo@example.org")
    mistyped = last_link()
    change_to(client, "new@example.org")
    link = last_link()
    assert "has expired" in client.post(mistyped).text
    assert (resets_for(ADDRESS), resets_for("new@example.org")) == ({"Pia"}, set())
    client.post(link)
    assert (resets_for(ADDRESS), resets_for("new@example.org")) == (set(), {"Pia"})
    change_to(client, "")
    assert (resets_for("new@example.org"), EmailAddress.objects.count()) == (set(), 0)


def test_nobody_can_fill_an_inbox():
    client = sign_up("Stranger")
    for _ in range(addresses.CONFIRMATIONS_BY_EMAIL.most):
        page = client.post("/accounts/email/send/", follow=True)
    sign_up("Another")
    assert "a lot of mail" in page.text
    assert len(mail.outbox) == addresses.CONFIRMATIONS_BY_EMAIL.most


def test_a_site_with_no_mail_sends_and_asks_nothing(settings):
    settings.EMAIL_ENABLED = False
    client = sign_up("Pia")
    assert "is saved" in change_to(client, "new@example.org").text
    client.post("/accounts/email/send/")
    assert (ASKED in client.get("/").text, mail.outbox) == (False, [])
    settings.EMAIL_ENABLED = True
    assert "<bdi>new@example.org</bdi> is yours" in client.get("/").text


def test_editing_someones_rights_leaves_their_waiting_address(admin_client):
    client = sign_up("Pia")
    rights = f"/admin/accounts/user/{User.objects.get(username='Pia').pk}/rights/"
    assert admin_client.post(rights, {"is_active": "on"}).status_code == 302
    assert "is confirmed" in client.post(last_link(), follow=True).text


@pytest.mark.parametrize("stored", [ADDRESS, ""])
def test_a_new_password_voids_a_link_that_the_old_one_asked_for(client_of, stored):
    pia = User.objects.create_user("Pia", stored, PASSWORD)
    change_to(client_of(pia), "thief@example.org")
    link = last_link()
    pia.set_password("five high cards")
    pia.save()
    assert "has expired" in Client().post(link).text
    assert resets_for("thief@example.org") == set()
    assert addresses.unconfirmed(pia) == (stored or "thief@example.org")


def test_with_no_mail_a_new_address_says_that_it_does_not_count_yet(settings, client_of):
    settings.EMAIL_ENABLED = False
    pia = User.objects.create_user("Pia", ADDRESS, PASSWORD)
    assert "once this site sends mail" in change_to(client_of(pia), "new@example.org").text
