"""Mail, through a real mail server on loopback."""

import asyncio
import re
import socket
import ssl
import threading
from contextlib import ExitStack
from email import message_from_bytes, policy

import pytest
import trustme
from aiosmtpd.controller import Controller
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from accounts.models import User
from config import environment
from games import background
from games import clock as table_clock
from tests.support.cast import PASSWORD
from tests.support.clocks import DAY
from tests.support.commands import output_of
from tests.support.pages import sign_in
from tests.support.servers import free_port
from tests.support.waiting import until

NEW_PASSWORD = "two red kings"


class Inbox(list):
    answer = "250 OK"
    refusal = None  # Of the recipient.
    hangs_for = released = None

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address == self.hangs_for:
            await asyncio.to_thread(self.released.wait)
        envelope.rcpt_tos.append(address)
        return self.refusal or "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.answer.startswith("250"):
            self.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.answer


@pytest.fixture(autouse=True)
def one_clock(monkeypatch):
    monkeypatch.setattr(timezone, "now", table_clock.now_datetime)


@pytest.fixture
def use_mail(mina, settings, monkeypatch):
    mina.email = "mina@example.org"
    mina.save()

    def use(url):
        monkeypatch.setenv("EMAIL_URL", url)
        for name, value in (environment.email() | {"EMAIL_ENABLED": True}).items():
            setattr(settings, name, value)

    return use


@pytest.fixture
def start_mail_server(use_mail, tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    security = {
        "smtp": {},
        "smtp+tls": {"tls_context": tls, "require_starttls": True},
        "smtps": {"ssl_context": tls},
    }

    def start(scheme):
        inbox = Inbox()
        server = Controller(inbox, "127.0.0.1", free_port(), **security[scheme])
        server.start()
        servers.callback(server.stop)
        use_mail(f"{scheme}://127.0.0.1:{server.port}")
        return inbox

    with ExitStack() as servers:
        yield start


def ask_for_a_reset(client, address="mina@example.org"):
    return client.post("/accounts/password/reset/", {"email": address}, follow=True).text


@pytest.mark.parametrize("scheme", ["smtp", "smtp+tls", "smtps"])
def test_the_link_in_the_mail_sets_a_new_password(scheme, start_mail_server, client, run_tasks):
    inbox = start_mail_server(scheme)
    ask_for_a_reset(client)
    run_tasks()
    [mail] = inbox
    assert mail["To"] == "mina@example.org"
    form = client.get(re.search(r"http://\S+", mail.get_content())[0]).url
    client.post(form, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    assert sign_in(client, "Mina", NEW_PASSWORD).url == "/"


def test_smtps_on_the_submission_port_is_starttls(monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtps://127.0.0.1:587")
    mail = environment.email()
    assert (mail["EMAIL_USE_TLS"], mail.get("EMAIL_USE_SSL")) == (True, None)


def stored():
    return str(list(DBTaskResult.objects.values()))


@pytest.mark.parametrize("step", ["answer", "refusal"])
def test_a_mail_is_tried_again_after_a_451(step, start_mail_server, client, run_tasks, clock):
    inbox = start_mail_server("smtp")
    setattr(inbox, step, "451 <mina@example.org> must wait")
    ask_for_a_reset(client)
    run_tasks()
    assert "451 *** must wait" in stored()
    assert not any(secret in stored() for secret in ("mina@", "/key/"))
    delattr(inbox, step)
    clock.advance(60)
    run_tasks()
    assert (len(inbox), stored()) == (1, "[]")


@pytest.mark.parametrize("step", ["answer", "refusal"])
def test_a_mail_that_is_refused_for_good_is_given_up(
    step, start_mail_server, client, run_tasks, caplog
):
    setattr(start_mail_server("smtp"), step, "554 Not today: mina@example.org, http://a/key/b")
    assert "Check your mail" in ask_for_a_reset(client)
    run_tasks()
    assert DBTaskResult.objects.get().status == "FAILED"
    for record in (caplog.text, stored()):
        assert "554 Not today" in record
        assert not any(secret in record for secret in ("mina@", "/key/"))


def test_a_bad_certificate_is_worth_another_try(start_mail_server, client, run_tasks, monkeypatch):
    start_mail_server("smtps")
    monkeypatch.delenv("SSL_CERT_FILE")
    ask_for_a_reset(client)
    run_tasks()
    assert (DBTaskResult.objects.get().status, "CERTIFICATE" in stored()) == ("READY", True)


@pytest.mark.parametrize(("days", "mails"), [(2.9, 2), (3.1, 0)])
def test_mail_waits_as_long_as_a_link_lasts(
    days, mails, start_mail_server, client, client_of, mina, run_tasks, clock
):
    """Whether it was the mail server that was off, or the site."""
    inbox = start_mail_server("smtp")
    client_of(mina).post("/accounts/email/send/")
    ask_for_a_reset(client)
    clock.advance(days * DAY)
    run_tasks()
    assert (len(inbox), DBTaskResult.objects.failed().count()) == (mails, 2 - mails)


@pytest.mark.parametrize("change", ["password", "deletion"])
def test_a_link_that_was_voided_meanwhile_is_not_sent(
    change, start_mail_server, client, client_of, mina, run_tasks
):
    inbox = start_mail_server("smtp")
    client_of(mina).post("/accounts/email/", {"email": "new@example.org", "password": PASSWORD})
    ask_for_a_reset(client)
    assert DBTaskResult.objects.count() == 2
    if change == "password":
        mina.set_password(NEW_PASSWORD)
        mina.save()
    else:
        mina.delete()
    run_tasks()
    assert (inbox, stored()) == ([], "[]")


def test_an_address_with_no_account_costs_the_same_work(start_mail_server, client, run_tasks):
    def queries_for(address):
        with CaptureQueriesContext(connection) as queries:
            assert "Check your mail" in ask_for_a_reset(client, address)
        return [query["sql"][:40] for query in queries]

    inbox = start_mail_server("smtp")
    queries_for("first@example.org")  # It fills the caches.
    assert queries_for("nobody@example.org") == queries_for("mina@example.org")
    run_tasks()
    assert ([mail["To"] for mail in inbox], stored()) == (["mina@example.org"], "[]")


def test_the_page_does_not_wait_for_a_silent_mail_server(
    use_mail, client, run_tasks, settings, caplog
):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        use_mail(f"smtp://127.0.0.1:{silent.getsockname()[1]}")
        settings.EMAIL_TIMEOUT = 0.05
        assert "Check your mail" in ask_for_a_reset(client)
        assert "was not sent" not in caplog.text
        run_tasks()
    assert ("was not sent" in caplog.text, DBTaskResult.objects.get().status) == (True, "READY")


def test_a_waiting_mail_outlasts_a_start_with_mail_off(
    start_mail_server, client, run_tasks, settings, clock
):
    inbox = start_mail_server("smtp")
    ask_for_a_reset(client)
    settings.EMAIL_ENABLED = False
    run_tasks()
    assert (inbox, "EMAIL_URL is not set" in DBTaskResult.objects.get().traceback) == ([], True)
    settings.EMAIL_ENABLED = True
    clock.advance(60)
    run_tasks()
    assert len(inbox) == 1


def test_a_mail_that_hangs_delays_no_other(transactional_db, start_mail_server, client):
    inbox = start_mail_server("smtp")
    inbox.hangs_for, inbox.released = "mina@example.org", threading.Event()
    User.objects.create_user("Pia", "pia@example.org", PASSWORD)
    ask_for_a_reset(client)
    background.worker.start(0.2)
    try:
        until(DBTaskResult.objects.running)
        ask_for_a_reset(client, "pia@example.org")
        assert [mail["To"] for mail in until(lambda: inbox, seconds=8)] == ["pia@example.org"]
    finally:
        inbox.released.set()
        background.worker.stop()


@pytest.mark.parametrize(
    ("site_url", "host"),
    [
        ("https://Cards.example.org:8443", "cards.example.org"),
        ("http://[::1]:8000", "localhost"),
        ("", "localhost"),
    ],
)
def test_the_default_sender_is_at_the_sites_host(site_url, host, monkeypatch):
    monkeypatch.setenv("SITE_URL", site_url)
    assert environment.default_sender() == f"boyoboink@{host}"


def test_a_test_mail_fails_when_no_mail_is_set_up():
    with pytest.raises(CommandError, match="Set EMAIL_URL"):
        output_of("sendtestemail", "mina@example.org")


@pytest.mark.parametrize("scheme", ["smtp", "smtp+tls"])
def test_a_test_mail_reports_what_the_server_said(scheme, start_mail_server, use_mail):
    inbox = start_mail_server(scheme)
    inbox.answer = "250 Queued as 7"
    assert "250 Queued as 7" in output_of("sendtestemail", "mina@example.org")
    assert [mail["To"] for mail in inbox] == ["mina@example.org"]
    inbox.refusal = "550 No such person"
    with pytest.raises(CommandError, match="answered: 550 No such person"):
        output_of("sendtestemail", "mina@example.org")
    use_mail(f"smtp://127.0.0.1:{free_port()}")
    with pytest.raises(CommandError, match=r"Check EMAIL_URL.*refused"):
        output_of("sendtestemail", "mina@example.org")
