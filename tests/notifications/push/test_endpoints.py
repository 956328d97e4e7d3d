"""Only the check itself sees a real service's address. Nothing here opens a connection."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment
from games.notifications.push import endpoints


@pytest.mark.parametrize(
    "address",
    [
        "https://fcm.googleapis.com/fcm/send/a:b-c_d",
        "https://fcm.googleapis.com:443/wp/a",
        "https://jmt17.google.com/fcm/send/a",
        "https://updates.push.services.mozilla.com/wpush/v2/a",
        "https://web.push.apple.com/a",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2bb%3d",
    ],
)
def test_the_browsers_own_services_are_allowed(address):
    endpoint = endpoints.allowed(address)
    assert endpoint.origin + endpoint.target == address.replace(":443", "")
    assert endpoint.target not in repr(endpoint)


@pytest.mark.parametrize(
    "address",
    [
        "",
        "http://fcm.googleapis.com/a",
        "http://fcm.googleapis.com:443/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com:0/a",
        "https://storage.googleapis.com/a",
        "https://a.fcm.googleapis.com/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://name@fcm.googleapis.com/a",
        "https://example.org\\.push.apple.com/a",
        "https://example.org#.push.apple.com/a",
        "https://example.org/.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://.push.apple.com/a",
        "https://web.push.apple.com/a b",
        "https://web.push.apple.com/a\n",
        "https://web.push.apple.com/é",
        "https://localhost/a",
        "http://127.0.0.1/a",
        "ftp://web.push.apple.com/a",
    ],
)
def test_any_other_address_is_not(address):
    assert endpoints.allowed(address) is None


def test_a_listed_origin_is_allowed_exactly(settings, monkeypatch):
    monkeypatch.setenv("PUSH_SERVICES", "HTTPS://Push.example.org:443/, http://relay:8080")
    settings.PUSH_SERVICES = environment.origins("PUSH_SERVICES")
    assert endpoints.allowed("https://push.example.org/a")
    assert endpoints.allowed("http://relay:8080/a")
    others = "http://push.example.org", "https://a.push.example.org", "http://relay"
    assert not any(endpoints.allowed(f"{origin}/a") for origin in others)


@pytest.mark.parametrize("value", ["example.org", "https://example.org/a", "https://a:99999", "*"])
def test_a_setting_that_cant_work_stops_the_start(value, monkeypatch):
    monkeypatch.setenv("PUSH_SERVICES", value)
    with pytest.raises(ImproperlyConfigured, match="PUSH_SERVICES"):
        environment.origins("PUSH_SERVICES")
