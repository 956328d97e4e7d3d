"""What the status page says, and that it is true."""

import smtplib
from unittest.mock import patch

import pytest
from django.core.mail import EmailMessage
from django.db import OperationalError
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from config.runtime import disk as full_disk
from config.runtime import health, mail
from config.runtime.tasks.queue import GiveUp, failures
from config.runtime.version import VERSION
from games import capacity
from games.status.checks import backups
from tests.support.cast import PASSWORD
from tests.support.clocks import DAY
from tests.support.tasks import buggy, refused

PAGE = "/admin/status/"
NO_SUCH_USER = smtplib.SMTPRecipientsRefused({"a@example.org": (550, b"No a@example.org here")})


def test_a_new_home_site_is_well_and_its_dashboard_leads_to_the_page(desk, states):
    assert set(states().values()) == {"IDLE", "GOOD"}
    page, dashboard = desk.get(PAGE), desk.get("/admin/").text
    assert f"version {VERSION}" in page.text
    assert "no-store" in page["Cache-Control"]
    assert "All is well with the site" in page.text
    assert "All is well with the site" in dashboard
    assert f'href="{PAGE}"' in dashboard


def test_a_moderators_dashboard_says_nothing_of_it(moderator, client_of):
    assert PAGE not in client_of(moderator).get("/admin/").text


def test_backups_that_are_off_are_not_bad(root, settings, states, clock):
    settings.DAILY_BACKUPS = False
    clock.advance(9 * DAY)
    assert states()["backups"] == "IDLE"


def test_a_failing_backup_is_bad_until_it_succeeds(back_up, desk, disk, states, clock):
    back_up()
    assert states()["backups"] == "GOOD"
    clock.advance(DAY)
    disk.free = 10**6
    back_up()
    assert [states()[key] for key in ("backups", "disk", "tasks")] == ["BAD", "BAD", "WARNING"]
    assert "A backup needs" in desk.get(PAGE).text
    assert f"{PAGE}#backups" in desk.get("/admin/").text
    disk.free = 10**11
    clock.advance(60)
    back_up()
    assert {states()[key] for key in ("backups", "disk", "tasks")} == {"GOOD"}


def test_a_backup_that_is_spoilt_later_is_found_out(back_up, run_tasks, states):
    path = back_up()
    for damage, state in ((b"", "GOOD"), (bytes(50), "BAD")):
        with path.open("r+b") as file:
            file.seek(5000)
            file.write(damage)
        backups.queue_reading_if_due()
        run_tasks()
        assert states()["backups"] == state
    path.unlink()
    back_up()
    assert states()["backups"] == "GOOD"


def test_mail_works_only_while_one_was_accepted_lately(
    desk, settings, states, run_tasks, mailoutbox, clock
):
    settings.EMAIL_ENABLED = True
    assert states()["mail"] == "IDLE"
    for _ in range(2):
        assert "A test is on its way" in desk.post(f"{PAGE}mail/", follow=True).text
    run_tasks()
    assert [each.to for each in mailoutbox] == [["root@example.org"]]
    assert states()["mail"] == "GOOD"
    clock.advance(8 * DAY)
    assert states()["mail"] == "IDLE"


def test_a_refused_test_shows_the_answer_and_is_not_repeated(desk, settings, states, run_tasks):
    settings.EMAIL_ENABLED = True
    desk.post(f"{PAGE}mail/")
    with patch.object(EmailMessage, "send", side_effect=NO_SUCH_USER):
        run_tasks()
    assert "550 No *** here" in desk.get(PAGE).text
    assert (states()["mail"], failures().count()) == ("BAD", 0)


@pytest.mark.parametrize(
    ("error", "expected"),
    [
        (NO_SUCH_USER, ["WARNING", "WARNING", "BAD"]),
        (ConnectionRefusedError(), ["BAD"]),
        (smtplib.SMTPConnectError(554, b"Not from your network"), ["BAD"]),
    ],
)
def test_one_mistyped_address_is_not_broken_mail(error, expected, settings, states):
    settings.EMAIL_ENABLED, message = True, EmailMessage(to=["a@example.org"])
    for state in expected:
        with (
            patch.object(EmailMessage, "send", side_effect=error),
            pytest.raises((GiveUp, mail.NotSent)),
        ):
            mail.send_now(message)
        assert states()["mail"] == state
    mail.send_now(message)
    assert states()["mail"] == "GOOD"


def test_addresses_that_anyone_can_type_raise_no_alarm(
    mina, client_of, settings, states, run_tasks
):
    settings.EMAIL_ENABLED = True
    with patch.object(EmailMessage, "send", side_effect=NO_SUCH_USER) as send:
        for name in "abcd":
            typed = {"email": f"{name}@example.org", "password": PASSWORD}
            client_of(mina).post("/accounts/email/", typed)
            run_tasks()
    assert (send.call_count, states()["mail"]) == (4, "WARNING")
    assert "BAD" not in states().values()


def test_one_mail_that_is_put_off_again_and_again_counts_once(
    root, client, settings, states, run_tasks
):
    settings.EMAIL_ENABLED = True
    client.post("/accounts/password/reset/", {"email": root.email})
    box_is_full = smtplib.SMTPRecipientsRefused({root.email: (452, b"Over quota")})
    with patch.object(EmailMessage, "send", side_effect=box_is_full) as send:
        for _ in range(4):
            DBTaskResult.objects.update(run_after=timezone.now())
            run_tasks()
    assert (send.call_count, states()["mail"]) == (4, "WARNING")


def test_failed_tasks_are_counted_as_on_the_dashboard(desk, run_tasks, states):
    refused.enqueue()
    run_tasks()
    assert states()["tasks"] == "WARNING"
    buggy.enqueue("seed")
    run_tasks()
    assert states()["tasks"] == "BAD"
    for path in (PAGE, "/admin/"):
        assert "2 background tasks have failed" in desk.get(path).text


@pytest.mark.parametrize(
    ("module", "name", "key"),
    [
        (full_disk, "is_full", "disk"),
        (capacity, "is_full", "services"),
        (health, "database_fault", "services"),
    ],
)
def test_it_agrees_with_the_health_check(module, name, key, client, states):
    with patch.object(module, name, return_value=True):
        assert set(client.get("/healthz").json().values()) != {"ok"}
        assert states()[key] == "BAD"


def test_redis_is_asked_if_there_is_one(settings, states):
    settings.REDIS_URL = "redis://unused"
    assert states()["services"] == "GOOD"
    with patch.object(health, "channel_layer_fault", return_value="no answer"):
        assert states()["services"] == "BAD"


def test_a_check_that_cannot_be_made_spoils_no_other(desk, states):
    with patch.object(backups, "latest", side_effect=OperationalError("secret")):
        assert [key for key, state in states().items() if state == "BAD"] == ["backups"]
        assert "secret" not in desk.get(PAGE).text


def test_a_strangers_headers_are_mentioned_and_raise_no_alarm(client, desk, states):
    before = states()
    for _ in range(6):
        assert client.get("/", headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 400
        assert client.get("/", headers={"Host": "no such host"}).status_code == 400
        client.post(f"{PAGE}sockets/", {"opened": "false"})
    page = desk.get(PAGE).text
    assert page.count("a request was refused") == 2
    assert states() == before


@pytest.mark.parametrize(
    ("host", "forwarded", "said"),
    [
        ("testserver", "192.0.2.1", "All is well"),
        ("testserver", "192.0.2.1, 192.0.2.2", "header counts 2"),
        ("testserver", None, "header counts 0"),
        ("localhost:8000", "192.0.2.1", "Your request was for http://localhost:8000"),
        ("localhost:8000", None, "can’t be checked from here"),
    ],
)
def test_an_admins_own_request_tests_the_proxy(host, forwarded, said, desk, settings):
    settings.SITE_URL, settings.ALLAUTH_TRUSTED_PROXY_COUNT = "http://testserver", 1
    headers = {"Host": host} | ({"X-Forwarded-For": forwarded} if forwarded else {})
    assert said in desk.get(PAGE, headers=headers).text


def test_sockets_are_bad_until_one_gets_through_the_same_way(desk, settings, states):
    settings.SITE_URL = "http://testserver"
    desk.post(f"{PAGE}sockets/", {"opened": "false"})
    desk.post(f"{PAGE}sockets/", {"opened": "true"}, headers={"Host": "localhost"})
    assert states()["address"] == "BAD"
    desk.post(f"{PAGE}sockets/", {"opened": "true"})
    assert states()["address"] == "GOOD"
