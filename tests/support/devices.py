"""People's devices, as Django's test client."""

from django.test import Client

from tests.support.pages import sign_in

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/17.4 Mobile/15E148 Safari/604.1"
)
WINDOWS = "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:125.0) Gecko/20100101 Firefox/125.0"


def device(agent=IPHONE, name=None):
    client = Client(headers={"User-Agent": agent})
    if name:
        sign_in(client, name)
    return client


def who(client):
    user = client.get("/conduct/").context["user"]
    return user.name if user.is_authenticated else None


def key_of(client):
    return client.cookies["sessionid"].value
