"""What people do on the pages of two-step sign-in, through Django's test client."""

import re

from django.conf import settings
from django.test import Client, RequestFactory

from accounts import identity, sessions
from tests.support.factors import Passkey, app_code, challenge_on
from tests.support.pages import sign_in

OVERVIEW = "/accounts/2fa/"
SECOND_STEP = "/accounts/2fa/authenticate/"
CONFIRM = "/accounts/2fa/reauthenticate/"
ADD_APP = "/accounts/2fa/app/add/"
ADD_PASSKEY = "/accounts/2fa/passkeys/add/"
PASSKEY_SIGN_IN = "/accounts/2fa/passkeys/login/"
CODES = "/accounts/2fa/codes/"


def key_on(page):
    return re.search(r'id="app-key"[^>]*>(\w+)<', page.text)[1]


def codes_on(page):
    return re.findall(r"<code>(\d{8})</code>", page.text)


def add_app(client):
    return client.post(ADD_APP, {"code": app_code(key_on(client.get(ADD_APP)))}, follow=True)


def add_passkey(client, name=""):
    passkey = Passkey(settings.SITE_URL)
    made = passkey.create(challenge_on(client.get(ADD_PASSKEY)))
    assert client.post(ADD_PASSKEY, {"name": name, "credential": made}).status_code == 302
    return passkey


def passkey_answer(client, passkey, **how):
    challenge = client.get(PASSKEY_SIGN_IN, headers={"Accept": "application/json"}).json()
    return {"credential": passkey.get(challenge["request_options"], **how)}


def sign_in_by_passkey(client, passkey, **how):
    return client.post(PASSKEY_SIGN_IN, passkey_answer(client, passkey, **how))


def sign_in_with_code(client, name, code):
    sign_in(client, name)
    return client.post(SECOND_STEP, {"code": code})


def handed_off(user):
    """A device that another of the user's let in."""
    request, client = RequestFactory().get("/"), Client()
    request.session = sessions.SessionStore()
    identity.sign_in_by_other_device(request, user, keep_guest=False)
    request.session.save()
    client.cookies["sessionid"] = request.session.session_key
    return client
