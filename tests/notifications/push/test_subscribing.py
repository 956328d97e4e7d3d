import json
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts import moderation
from games.notifications.models import PushKey, PushSubscription
from games.notifications.push import keys, subscriptions, views
from tests.support.cast import PASSWORD
from tests.support.pages import unzipped
from tests.support.push import ADDRESS, encoded

UPKEEP, OFFER = "js/push/upkeep.js", 'data-push="offer"'


def test_the_key_is_made_once_by_migrating(mina, client_of):
    stored = PushKey.objects.get().private_pem
    key = client_of(mina).get(ADDRESS).json()["key"]
    assert (len(key), key, keys.private_pem()) == (87, keys.public_key(), stored)


def test_subscribing_needs_a_session_and_its_token(service, mina, client):
    device, strict = service.device(), Client(enforce_csrf_checks=True)
    assert device.subscribe(client).text == "Sign in to turn notifications on."
    strict.force_login(mina)
    assert device.subscribe(strict).status_code == 403
    strict.defaults["HTTP_X_CSRFTOKEN"] = strict.get(ADDRESS).json()["csrfToken"]
    assert [device.subscribe(strict).status_code for _ in range(2)] == [204, 204]
    assert mina.push_subscriptions.count() == 1
    assert strict.get(ADDRESS).json()["isOn"]


def test_bad_input_is_refused_in_words(service, mina, client_of):
    device, client = service.device(), client_of(mina)
    good = device.subscription["keys"]
    bodies = [b"", b"[]", b"{}", b"\xff", b'{"endpoint": "\xff"}', b'{"a":' + b"[" * 4000]
    faults = {"auth": "c2hvcnQ"}, {"auth": "é"}, {"auth": 1}, {"p256dh": encoded(b"\4" * 65)}
    answers = [
        *(client.post(ADDRESS, body, "application/json") for body in bodies),
        *(device.subscribe(client, keys=good | fault) for fault in faults),
        device.subscribe(client, endpoint=None),
        client.post(ADDRESS, {"endpoint": device.endpoint}),
    ]
    said = {(each.status_code, each.text) for each in answers}
    assert said == {(400, "That isn’t a browser’s push subscription.")}
    for endpoint in ("https://example.org/a", device.endpoint + "a" * 2000, f"{device.endpoint}\0"):
        answer = device.subscribe(client, endpoint=endpoint)
        assert (answer.status_code, "push service" in answer.text) == (400, True)
    assert device.subscribe(client, more="a" * views.MOST_BYTES).status_code == 413
    assert not PushSubscription.objects.exists()
    assert "push" not in client.cookies


def test_subscribing_has_a_rate_limit(service, mina, client_of):
    for _ in range(views.SUBSCRIBING.most):
        views.SUBSCRIBING.spend(mina.pk)
    assert service.device().subscribe(client_of(mina)).status_code == 429


def test_one_device_too_many_replaces_the_oldest(service, push, mina, client_of):
    devices = [service.device(client_of(mina)) for _ in range(subscriptions.MOST_DEVICES + 1)]
    push(mina)
    assert [len(each.posts) for each in devices] == [0] + [1] * subscriptions.MOST_DEVICES


def test_a_browser_moves_to_its_next_person_without_what_waited(
    service, push, wait, mina, otto, client_of
):
    device = service.device(client_of(mina))
    device.answers = [(503, {})]
    push(mina, text="Early")
    device.subscribe(client_of(otto))
    wait(60)
    push(mina, text="Mina’s")
    push(otto, text="Otto’s")
    assert device.sentences == ["Early", "Otto’s"]


@pytest.mark.parametrize("path", ["/accounts/logout/", f"{ADDRESS}end/"])
def test_signing_out_or_turning_off_ends_only_that_device(path, service, push, mina, client_of):
    ended, kept = service.device(client := client_of(mina)), service.device(client_of(mina))
    assert UPKEEP not in client.get("/").text
    client.post(path)
    assert mina.push_subscriptions.count() == 1
    push(mina)
    assert (ended.sentences, kept.sentences) == ([], ["News"])
    assert UPKEEP in client.get("/").text


@pytest.mark.parametrize("cause", ["expiry", "password", "secret key", "deactivation"])
def test_a_lapsed_session_gets_nothing(cause, service, push, wait, mina, client_of, settings):
    device = service.device(client_of(mina))
    device.answers = [(503, {})]
    push(mina)
    if cause == "expiry":
        Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    elif cause == "secret key":
        settings.SECRET_KEY = "another"
    elif cause == "password":
        mina.set_password("another password")
    mina.is_active = cause != "deactivation"
    mina.save()
    wait(60)
    assert (len(device.posts), PushSubscription.objects.count()) == (1, 0)


def test_a_device_is_tidied_after_its_session(service, wait, mina, otto, client_of):
    service.device(client := client_of(mina))
    service.device(client_of(otto))
    client.session.delete()
    wait()
    assert PushSubscription.objects.get().user == otto


def test_a_new_password_keeps_only_the_device_that_chose_it(service, push, mina, client_of):
    own, other = service.device(client := client_of(mina)), service.device(client_of(mina))
    new = {"oldpassword": PASSWORD, "password1": "seven lemons", "password2": "seven lemons"}
    assert client.post("/accounts/password/change/", new).status_code == 302
    assert mina.push_subscriptions.count() == 1
    push(mina)
    assert (own.sentences, other.sentences) == (["News"], [])


def test_a_ban_ends_every_device(service, mina, moderator, client_of):
    device = service.device(client := client_of(mina))
    moderation.sanction(moderator, mina, "ban", "Out.", None)
    assert device.subscribe(client).status_code == 403
    assert not PushSubscription.objects.exists()
    assert UPKEEP in client.get("/").text


@pytest.mark.parametrize("way", ["signup", "login"])
def test_a_guests_device_follows_them(way, service, push, jo, mina, client_of):
    device = service.device(client := client_of(jo))
    form = {"username": "Joanna", "password1": PASSWORD, "login": "Mina", "password": PASSWORD}
    assert client.post(f"/accounts/{way}/", form).status_code == 302
    push(jo if way == "signup" else mina)
    assert device.sentences == ["News"]
    state = client.get(ADDRESS).json()
    assert (state["isOn"], state["isWanted"]) == (True, True)
    client.post("/accounts/logout/")
    assert not PushSubscription.objects.exists()


def test_devices_are_exported_without_secrets_and_go_with_the_account(service, mina, client_of):
    device = service.device(client := client_of(mina))
    text = unzipped(client.get("/my-data.zip"))["account.json"]
    [exported] = json.loads(text)["push_devices"]
    assert exported == {"service": "127.0.0.1", "created_at": exported["created_at"]}
    assert not any(each in str(text) for each in ("secret-", *device.subscription["keys"].values()))
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert not PushSubscription.objects.exists()
    assert UPKEEP in client.get("/").text


def test_push_is_offered_once_there_is_something_to_hear_of(service, push, mina, client_of):
    client = client_of(mina)
    assert "js/push/" not in client.get("/").text + client.get("/notifications/").text
    push(mina)
    assert OFFER in client.get("/notifications/").text
    service.device(client)
    assert OFFER not in client.get("/notifications/").text
