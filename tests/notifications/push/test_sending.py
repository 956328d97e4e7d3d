import re
import ssl
import threading
import time
from contextlib import suppress
from datetime import timedelta
from unittest.mock import patch

import pytest
import trustme
from django.utils.http import http_date
from django_tasks_db.models import DBTaskResult

from accounts.models import SiteSwitches
from config.runtime.tasks.queue import failures
from games.branding import look
from games.clock import now_datetime
from games.friends.services import invitations
from games.notices import withdraw
from games.notifications.models import Preferences
from games.notifications.push import keys, sending, transport
from games.notifications.services import pushing
from tests.support.branding import brand, crest
from tests.support.cast import lobby
from tests.support.clocks import DAY
from tests.support.friends import befriend
from tests.support.notices import NEWS, OUTDATED, choose, tell
from tests.support.push import ADDRESS, PushService
from tests.support.waiting import until


@pytest.fixture
def phone(mina, client_of):
    return client_of(mina)


@pytest.fixture
def device(service, phone):
    return service.device(phone)


def test_each_device_gets_one_signed_message_that_only_it_can_read(
    service, device, phone, push, wait, mina, otto, client_of, settings
):
    settings.SITE_URL = "https://cards.example.org:8443"
    second, others = service.device(client_of(mina)), service.device(client_of(otto))
    SiteSwitches.objects.create(pk=1, name="Card Night")
    mina.language = "de"
    mina.save()
    push(mina, text=None, expires_at=now_datetime() + timedelta(minutes=30))
    wait(60)
    [post], [message] = device.posts, device.messages
    assert (second.messages, others.posts) == ([message], [])
    assert b"News" not in post.body
    told = message["title"], message["body"], message["lang"]
    assert told == ("Card Night", "News 1 in de UTC", "de")
    assert phone.get(message["url"]).url == message["path"] == "/leaderboard/"
    claims = post.claims(phone.get(ADDRESS).json()["key"])
    assert (claims["aud"], claims["sub"]) == (service.origin, "https://cards.example.org")
    assert 3600 < claims["exp"] - time.time() < DAY
    headers = [post.headers[name] for name in ("TTL", "Urgency", "Topic", "Content-Encoding")]
    assert headers == ["1800", "high", message["tag"], "aes128gcm"]
    assert re.fullmatch(r"[\w-]{32}", message["tag"])


def test_it_has_the_sites_own_icon(device, push, mina):
    brand(crest())
    icon = look.refresh().icons.small
    push(mina)
    assert [message["icon"] for message in device.messages] == [icon]


def test_later_news_of_the_same_thing_replaces_the_earlier(device, push, mina):
    for about, occasion in ((1, "new"), (1, "moved"), (2, "new")):
        push(mina, about=about, occasion=occasion)
    new, moved, other = (post.headers["Topic"] for post in device.posts)
    assert new == moved != other
    post = device.posts[0]
    assert (post.headers["TTL"], post.headers["Urgency"]) == (str(DAY), "normal")
    assert post.claims(keys.public_key())["sub"] == "mailto:boyoboink@localhost"


def test_the_longest_sentence_fits(device, push, mina):
    push(mina, text="🃏\u0301" * 2000)
    assert len(device.posts[0].body) <= 4096
    assert device.sentences[0].endswith("…")


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(status, device, phone, push, mina):
    device.answers = [(status, {})]
    push(mina)
    assert (mina.push_subscriptions.count(), DBTaskResult.objects.count()) == (0, 0)
    state = phone.get(ADDRESS).json()
    assert (state["isOn"], state["isWanted"]) == (False, True)  # So its next page renews it.


def hang_up(handler):
    pass


def babble(handler):
    handler.wfile.write(f"{handler.path}\r\n".encode())


@pytest.mark.parametrize(
    "answer", [(429, {}), (500, {}), (503, {"Retry-After": "soon"}), hang_up, babble]
)
def test_trouble_is_retried_and_no_endpoint_is_logged(answer, device, push, wait, mina, caplog):
    device.answers = [answer]
    push(mina)
    recorded = caplog.text + str(list(failures().values()))
    assert ("127.0.0.1" in recorded, "secret-" in recorded) == (True, False)
    wait(15)
    wait(3600)
    first, second = device.messages
    assert first == second
    assert not failures().exists()


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured(as_date, device, push, wait, mina):
    device.answers = [(429, {"Retry-After": http_date(time.time() + 600) if as_date else "600"})]
    push(mina)
    wait(400)
    assert len(device.posts) == 1
    wait(200)
    assert len(device.posts) == 2


@pytest.mark.parametrize("seconds", ["7200", "9" * 400])
def test_a_wait_that_outlasts_the_notice_ends_it(seconds, device, push, mina):
    device.answers = [(429, {"Retry-After": seconds})]
    push(mina, expires_at=now_datetime() + timedelta(hours=1))
    assert not DBTaskResult.objects.filter(status="READY").exists()


@pytest.mark.parametrize("change", ["read", "withdrawn", "outdated", "expired", "unwanted"])
def test_a_retry_is_only_for_what_is_still_of_use(change, device, phone, push, wait, mina):
    device.answers = [(503, {})]
    push(mina, expires_at=now_datetime() + timedelta(seconds=10 if change == "expired" else DAY))
    if change == "read":
        phone.get(device.messages[0]["url"])
    elif change == "withdrawn":
        withdraw(NEWS, about=1)
    elif change == "outdated":
        OUTDATED.add(1)
    elif change == "unwanted":
        choose(phone, news_push=False)
    wait(15)
    assert (len(device.posts), failures().count()) == (1, 0)


def test_a_retry_waits_for_quiet_hours_to_end(device, push, wait, mina):
    device.answers = [(503, {})]
    push(mina)
    now = now_datetime()
    hours = {"quiet_from": now.time(), "quiet_until": (now + timedelta(hours=2)).time()}
    Preferences.objects.update_or_create(user=mina, defaults=hours)
    wait(3600)
    assert len(device.posts) == 1
    wait(3600)
    assert len(device.posts) == 2


@pytest.mark.parametrize("status", [302, 307, 400, 403])
def test_a_redirect_or_a_refusal_is_given_up(status, service, device, push, wait, mina):
    elsewhere = service.device()
    device.answers = [(status, {"Location": elsewhere.endpoint})]
    push(mina)
    wait(3600)
    assert (len(device.posts), elsewhere.posts, mina.push_subscriptions.count()) == (1, [], 1)
    assert failures().get().traceback == f"127.0.0.1 answered {status}."


def test_a_service_that_is_no_longer_listed_gets_nothing(device, push, mina, settings):
    settings.PUSH_SERVICES = []
    push(mina)
    assert (device.posts, mina.push_subscriptions.count()) == ([], 0)


def endless(start):
    def answer(handler):
        with suppress(OSError):
            handler.wfile.write(start)
            while True:
                handler.wfile.write(b"a")
                time.sleep(0.02)  # Never silent for as long as the timeout.

    return answer


def test_an_answers_body_is_not_read(device, push, mina):
    device.answers = [endless(b"HTTP/1.1 410 Gone\r\nContent-Length: 999999999\r\n\r\n")]
    push(mina)
    assert not mina.push_subscriptions.exists()


def test_an_answer_that_drips_is_cut_off(device, push, mina, monkeypatch):
    monkeypatch.setattr(transport, "ANSWER_SECONDS", 0.2)
    device.answers = [endless(b"HTTP/1.1 ")]
    push(mina)
    assert "did not answer" in failures().get().traceback


def test_a_services_certificate_is_checked(phone, push, wait, mina, settings):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    with PushService(tls) as service:
        settings.PUSH_SERVICES = [service.origin]
        device = service.device(phone)
        push(mina)
        assert "SSLCertVerificationError" in failures().get().traceback
        authority.configure_trust(transport._tls())
        wait(15)
        transport._tls.cache_clear()
    assert device.sentences == ["News"]


def test_a_silent_service_holds_up_no_other_queue(
    site, service, news, mina, otto, client_of, open_tab, settings, monkeypatch
):
    monkeypatch.setattr(transport, "ANSWER_SECONDS", 120)
    threads, release = settings.TASK_THREADS["push"], threading.Event()
    silent = [service.device(client_of(mina)) for _ in range(threads)]
    for each in silent:
        each.answers = [lambda handler: release.wait()]
    prompt = service.device(client_of(otto))
    open_tab(otto, lobby("boyo", otto))  # This starts the worker.
    try:
        tell(mina)
        until(lambda: all(each.posts for each in silent))
        tell(otto)  # The default queue hands it on.
        until(lambda: DBTaskResult.objects.filter(task_path=sending.deliver.module_path)[threads:])
    finally:
        release.set()
    until(lambda: prompt.posts)


def test_an_invitation_goes_before_a_backlog(device, news, wait, mina, otto):
    befriend(otto, mina)
    for about in range(pushing.BATCH):
        tell(mina, about=about)
    pushing.push_due.call()  # These wait to be sent, and the next wait to be looked at.
    for about in range(pushing.BATCH, 2 * pushing.BATCH):
        tell(mina, about=about)
    invitations.invite(lobby("boyo", otto), otto, mina)
    with patch.object(sending, "queue", wraps=sending.queue) as queue:
        pushing.push_due.call()
    assert queue.call_args_list[0].args[0][0].kind == "invitation"
    wait()
    assert "invites you" in device.sentences[0]
