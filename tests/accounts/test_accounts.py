import re

import pytest

from accounts.models import User
from tests.support.cast import PASSWORD
from tests.support.pages import sign_in


def test_sign_up_without_email_then_out_and_in(db, client):
    assert client.post("/accounts/signup/", {"username": "Pia", "password1": PASSWORD}).url == "/"
    client.post("/accounts/logout/")
    assert not client.get("/").context["user"].is_authenticated
    sign_in(client, "pia")
    assert client.get("/").context["user"].name == "Pia"
    assert client.get("/accounts/signup/").url == "/"


@pytest.mark.parametrize(
    ("username", "password", "message"),
    [
        ("MINA", PASSWORD, "taken"),
        ("p" * 21, PASSWORD, "at most 20"),
        ("Pia", "password", "common"),
    ],
)
def test_a_bad_sign_up_is_explained(mina, client, username, password, message):
    assert (
        message
        in client.post("/accounts/signup/", {"username": username, "password1": password}).text
    )
    assert User.objects.count() == 1


def test_changing_the_password_signs_other_devices_out(mina, client_of):
    here, there = client_of(mina), client_of(mina)
    data = {"oldpassword": PASSWORD, "password1": "two red kings", "password2": "two red kings"}
    assert here.post("/accounts/password/change/", data).url == "/accounts/"
    assert here.get("/accounts/").status_code == 200
    assert there.get("/accounts/").status_code == 302


def test_a_password_is_reset_by_mail_to_the_current_address(
    mina, client, client_of, settings, mailoutbox, run_tasks
):
    settings.EMAIL_ENABLED = True
    change = {"email": "Mina@example.org", "password": "wrong"}
    assert "isn’t your password" in client_of(mina).post("/accounts/email/", change).text
    client_of(mina).post("/accounts/email/", change | {"password": PASSWORD})
    run_tasks()
    client.post(re.search(r"http://\S+", mailoutbox.pop().body)[0])
    for _ in range(8):
        sign_in(client, "Mina", password="wrong")
    assert "Too many failed" in sign_in(client, "Mina").text
    for address in ("nobody@example.org", "mina@example.org"):
        assert (
            client.post("/accounts/password/reset/", {"email": address}, follow=True).status_code
            == 200
        )
    run_tasks()
    [mail] = mailoutbox
    form = client.get(re.search(r"http://\S+", mail.body)[0]).url
    new = {"password1": "two red kings", "password2": "two red kings"}
    done = client.post(form, new, follow=True)
    assert "Your password is changed" in done.text
    assert not list(done.context["messages"])
    assert sign_in(client, "Mina", password="two red kings").url == "/"


def test_without_mail_the_reset_page_says_what_to_do(db, client):
    assert "doesn’t send mail" in client.get("/accounts/password/reset/").text


def test_sign_in_tries_are_limited_on_the_admin_too(mina, client):
    assert client.get("/admin/", follow=True).request["PATH_INFO"] == "/accounts/login/"
    assert client.post("/admin/login/", {"username": "Mina", "password": PASSWORD}).url.startswith(
        "/accounts/login/"
    )
    for _ in range(8):
        sign_in(client, "Mina", password="wrong")
    assert "Too many failed" in sign_in(client, "Mina").text


def test_sign_ups_are_limited(db, client):
    statuses = [client.post("/accounts/signup/", {}).status_code for _ in range(101)]
    assert statuses[-2:] == [200, 429]


@pytest.mark.parametrize(
    ("button", "page"),
    [("/accounts/email/send/", "/accounts/"), ("/import/abc/delete/", "/import/")],
)
def test_signing_in_from_an_old_pages_button_leads_back_to_that_page(mina, client, button, page):
    form = {"login": "Mina", "password": PASSWORD}
    landed = client.post(client.post(button).url, form, follow=True)
    assert (landed.status_code, landed.request["PATH_INFO"]) == (200, page)
