"""Password resets, through a real mail server on loopback."""

import re
import socket
import ssl
from contextlib import ExitStack
from email import message_from_bytes, policy

import pytest
import trustme
from aiosmtpd.controller import Controller

from config import environment
from tests.support.pages import sign_in
from tests.support.servers import free_port
from tests.support.waiting import until

NEW_PASSWORD = "two red kings"


class Inbox(list):
    answer = "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.answer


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
def test_the_link_in_the_mail_sets_a_new_password(scheme, start_mail_server, client):
    inbox = start_mail_server(scheme)
    ask_for_a_reset(client)
    [mail] = until(lambda: inbox)
    assert mail["To"] == "mina@example.org"
    form = client.get(re.search(r"http://\S+", mail.get_content())[0]).url
    client.post(form, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    assert sign_in(client, "Mina", NEW_PASSWORD).url == "/"


def test_smtps_on_the_submission_port_is_starttls(monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtps://127.0.0.1:587")
    mail = environment.email()
    assert (mail["EMAIL_USE_TLS"], mail.get("EMAIL_USE_SSL")) == (True, None)


def test_a_refused_mail_shows_only_in_the_log(start_mail_server, client, caplog):
    start_mail_server("smtp").answer = "554 Not today"
    assert "Check your mail" in ask_for_a_reset(client)
    until(lambda: "Not today" in caplog.text)
    assert "/password/reset/key/" not in caplog.text


def test_the_page_does_not_wait_for_a_silent_mail_server(use_mail, client, caplog):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        use_mail(f"smtp://127.0.0.1:{silent.getsockname()[1]}")
        assert "Check your mail" in ask_for_a_reset(client)
        silent.settimeout(15)
        with silent.accept()[0]:
            assert "was not sent" not in caplog.text
    until(lambda: "was not sent" in caplog.text)
