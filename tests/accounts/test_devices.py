"""The account page's list of devices, and a guest who is on two."""

import json
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import RequestFactory
from django.utils import timezone

from accounts import devices, user_agents
from accounts.models import Device
from accounts.sessions import SessionStore
from tests.support.cast import PASSWORD, lobby, session_of
from tests.support.devices import IPHONE, WINDOWS, device, key_of, who
from tests.support.pages import sign_in, unzipped
from tests.support.upgrades import upgraded

CHROME = "Mozilla/5.0 ({}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/124.0 Safari/537.36"


def listed(client):
    return [(each.name, each.is_current) for each in client.get("/accounts/").context["devices"]]


def sign_out(client, other_key):
    return client.post(f"/accounts/devices/{Device.objects.get(session=other_key).pk}/logout/")


@pytest.mark.parametrize(
    ("agent", "name"),
    [
        (IPHONE, "Safari on iPhone"),
        (IPHONE.replace("Version", "CriOS"), "Chrome on iPhone"),
        (WINDOWS, "Firefox on Windows"),
        (CHROME.format("Linux; Android 10; K"), "Chrome on Android"),
        (CHROME.format("Linux; Android 10") + " SamsungBrowser/24", "Samsung Internet on Android"),
        (CHROME.format("Macintosh; Intel Mac OS X 10_15_7") + " Edg/124.0", "Edge on Mac"),
        (CHROME.format("X11; CrOS x86_64 14541.0.0"), "Chrome on Chromebook"),
        ("<b>Your bank</b>", "Unknown device"),
    ],
)
def test_names(agent, name):
    request = RequestFactory().get("/", headers={"User-Agent": agent})
    assert user_agents.describe(**user_agents.read(request)) == name


def test_the_list_marks_this_one_and_says_when_others_were_used(mina, otto):
    phone, laptop = device(IPHONE, "Mina"), device(WINDOWS, "Mina")
    device(WINDOWS, "Otto")
    assert listed(phone) == [("Safari on iPhone", True), ("Firefox on Windows", False)]
    assert "Used in the last day" in phone.get("/accounts/").text
    expiry = timezone.now() + timedelta(days=300)
    Session.objects.filter(pk=key_of(laptop)).update(expire_date=expiry)
    used = (expiry - timedelta(days=365)).isoformat()
    assert f'Last used around <time datetime="{used}"' in phone.get("/accounts/").text
    Session.objects.filter(pk=key_of(laptop)).update(expire_date=timezone.now())
    assert len(listed(phone)) == 1


def test_a_new_password_leaves_only_the_device_that_set_it(mina):
    phone = device(IPHONE, "Mina")
    device(WINDOWS, "Mina")
    new = dict.fromkeys(("password1", "password2"), "two red kings")
    phone.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    assert listed(phone) == [("Safari on iPhone", True)]


def test_signing_out_one_or_all_but_never_anothers_or_this_one(mina, otto):
    own, first, second, third = (device(name="Mina") for _ in range(4))
    ottos = device(name="Otto")
    for target in (first, ottos, own):
        assert sign_out(own, key_of(target)).url == "/accounts/"
    assert [*map(who, (own, first, second, ottos))] == ["Mina", None, "Mina", "Otto"]
    own.post("/accounts/devices/logout/")
    assert [*map(who, (own, second, third, ottos))] == ["Mina", None, None, "Otto"]


def test_signing_a_device_out_ends_its_sockets_and_push(open_tab, open_page, mina, client_of):
    room, own, key = lobby("boyo", mina), client_of(mina), session_of(mina)
    for each in (key, key_of(own)):
        mina.push_subscriptions.create(session_key=each, endpoint=each)
    sockets = open_tab(mina, room, session=key), open_page(mina, session=key)
    kept = open_tab(mina, room, session=key_of(own))
    assert [each.close_code for each in sockets] == [None, None]
    sign_out(own, key)
    assert all(each.wait_until_closed() for each in sockets)
    kept.read()
    assert (kept.close_code, mina.push_subscriptions.get().session_key) == (None, key_of(own))


def test_two_devices_cannot_sign_each_other_out(jo, rf):
    requests = rf.post("/"), rf.post("/")
    for request in requests:
        request.session = SessionStore(session_of(jo))
    for request in requests:
        devices.sign_out_others(jo, request)
    assert jo.devices.get().session_id == requests[0].session.session_key


def test_a_guest_leaves_their_rooms_only_with_their_last_device(mina, jo, client_of):
    room, phone, laptop = lobby("boyo", mina, jo), client_of(jo), client_of(jo)
    assert "You stay" in phone.get("/accounts/logout/").text
    phone.post("/accounts/logout/")
    assert (who(phone), who(laptop), room.seats.count()) == (None, "Jo", 2)
    assert "you will leave your rooms" in laptop.get("/accounts/logout/").text
    laptop.post("/accounts/logout/")
    assert room.seats.count() == 1


@pytest.mark.parametrize("way", ["signup", "login"])
def test_a_guests_other_device_does_not_get_the_account(way, mina, otto, jo, client_of):
    room, phone = lobby("boyo", mina, jo), client_of(jo)
    assert "will be signed out" not in phone.get(f"/accounts/{way}/").text
    laptop = client_of(jo)
    for each in (phone, laptop):
        jo.push_subscriptions.create(session_key=key_of(each), endpoint=key_of(each))
    assert "will be signed out" in phone.get(f"/accounts/{way}/").text
    if way == "login":
        sign_in(phone, "Otto")
    else:
        phone.post("/accounts/signup/", {"username": "Jojo", "password1": PASSWORD})
    user = room.seats.last().user
    assert list(Session.objects.values_list("pk", flat=True)) == [key_of(phone)]
    assert (user.is_guest, who(phone), who(laptop)) == (False, user.name, None)
    assert user.push_subscriptions.get().session_key == key_of(phone)


def test_they_are_exported_without_keys_and_go_with_the_account(mina):
    phone, laptop = device(IPHONE, "Mina"), device(WINDOWS, "Mina")
    exported = unzipped(phone.get("/my-data.zip"))["account.json"]
    names = {each["name"] for each in json.loads(exported)["devices"]}
    assert names == {"Safari on iPhone", "Firefox on Windows"}
    assert key_of(laptop) not in exported
    phone.post("/accounts/delete/", {"password": PASSWORD})
    assert (Device.objects.count(), Session.objects.count()) == (0, 0)


def test_an_earlier_session_is_named_at_its_next_visit(mina):
    earlier = SessionStore(session_of(mina))
    for key in ("agent", "signed_in_at", "renewed_at"):
        del earlier[key]
    earlier.save()
    phone, laptop = device(IPHONE, "Mina"), device(WINDOWS)
    assert listed(phone)[1] == ("Unknown device", False)
    laptop.cookies["sessionid"] = earlier.session_key
    laptop.get("/")
    assert listed(phone)[1] == ("Firefox on Windows", False)


@pytest.mark.slow
def test_an_upgrade_lists_the_sessions_that_there_were(tmp_path):
    encode = SessionStore().encode
    sessions = {
        "own": encode({"_auth_user_id": "1"}),
        "deleted": encode({"_auth_user_id": "999"}),
        "visitor": encode({}),
        "damaged": ".abc",
    }
    rows = ", ".join(f"('{key}', '{data}', '2999-01-01')" for key, data in sessions.items())
    changes = f"DELETE FROM django_session; INSERT INTO django_session VALUES {rows};"
    with upgraded("0.2.0", changes, tmp_path) as database:
        found = database.execute("SELECT user_id, session_id FROM accounts_device").fetchall()
    assert found == [(1, "own")]
