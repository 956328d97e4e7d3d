"""A scripted OpenID Connect provider on loopback, for answers that no real one gives on demand."""

import json
import threading
import time
from base64 import urlsafe_b64encode
from contextlib import contextmanager
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from secrets import token_hex
from unittest.mock import patch
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from django.test import override_settings

from games.oidc import adapter

CLIENT, SECRET, NAME = "cards", "the client's secret", "Club"
START, DISCOVERY = "/accounts/oidc/", "/.well-known/openid-configuration"


@contextmanager
def configured(issuer):
    """The site is given more patience, as a test machine may stall."""
    client = {"OIDC_CLIENT_ID": CLIENT, "OIDC_CLIENT_SECRET": SECRET, "OIDC_NAME": NAME}
    with (
        override_settings(OIDC_ISSUER=issuer, **client),
        patch.object(adapter, "TIMEOUT_SECONDS", 60),
    ):
        yield


def address_in(response):
    """Where the page that leads to the provider sends a browser."""
    return response["Refresh"].removeprefix("0; url=")


def query_of(address):
    return dict(parse_qsl(urlsplit(address).query))


class ScriptedProvider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.person = {"sub": "subject-1", "preferred_username": "Pia"}
        self.id_token, self.discovery = {}, {}  # What to change in each.
        self.faults = {}  # By path, a function that answers in its place.
        self.grants, self.secrets = {}, []

    def authorize(self, address):
        """Sign the person in, and return the address that they are sent back to."""
        asked, code = query_of(address), token_hex(16)
        self.grants[code] = asked, dict(self.person)
        self.secrets += [code, asked["state"]]
        return f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"

    def trip(self, client, page=START, **data):
        """Press the page's button, sign in at the provider, and follow the way back."""
        return client.get(self.authorize(address_in(client.post(page, data))), follow=True)

    def describe(self):
        endpoints = {f"{x}_endpoint": f"{self.url}/{x}" for x in ("authorization", "token")}
        return {
            "issuer": self.url,
            "jwks_uri": f"{self.url}/keys",
            "userinfo_endpoint": f"{self.url}/userinfo",
            "token_endpoint_auth_methods_supported": ["client_secret_post"],
            **endpoints,
            **self.discovery,
        }

    def exchange(self, sent):
        asked, person = self.grants.pop(sent["code"])
        proof = urlsafe_b64encode(sha256(sent["code_verifier"].encode()).digest()).rstrip(b"=")
        if (sent["client_secret"], proof.decode()) != (SECRET, asked["code_challenge"]):
            return {"error": "invalid_client", "about": sent["code"]}
        now = int(time.time())
        claims = {"iss": self.url, "aud": CLIENT, "sub": person["sub"], "nonce": asked["nonce"]}
        claims |= {"iat": now, "exp": now + 600, "auth_time": now, **self.id_token}
        signed = jwt.api_jws.encode(json.dumps(claims).encode(), "k" * 32)
        tokens = {"access_token": token_hex(16), "id_token": signed}
        self.secrets += tokens.values()
        self.grants[tokens["access_token"]] = person
        return tokens


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        provider, path = self.server, urlsplit(self.path).path
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        if fault := provider.faults.get(path):
            fault(self)
        elif path == "/authorization":
            self.answer(b"", 302, Location=provider.authorize(self.path))
        elif path == "/token":
            self.answer(provider.exchange(dict(parse_qsl(sent))))
        elif path == "/userinfo":
            self.answer(provider.grants[self.headers["Authorization"].removeprefix("Bearer ")])
        else:
            self.answer(provider.describe())

    do_POST = do_GET  # noqa: N815

    def answer(self, body, status=200, **headers):
        self.send_response(status)
        for header in {"Content-Type": "application/json", **headers}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def scripted_provider():
    with ScriptedProvider() as provider, configured(provider.url):
        threading.Thread(target=provider.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield provider
        finally:
            provider.shutdown()
