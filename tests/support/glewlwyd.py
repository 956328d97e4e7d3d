"""Glewlwyd, an OpenID Connect provider that shares no code with the site, on loopback."""

import sqlite3
import subprocess
from contextlib import closing, suppress

import requests
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric import rsa

from tests.support.cast import PASSWORD
from tests.support.oidc import CLIENT, SECRET, query_of
from tests.support.packages import unpacked
from tests.support.servers import free_port
from tests.support.waiting import until

CONFIG = """
port={port}
bind_address="127.0.0.1"
external_url="{url}"
api_prefix="api"
login_url="login.html"
log_mode="console"
log_level="INFO"
cookie_secure=0
admin_scope="g_admin"
profile_scope="g_profile"
user_module_path="{modules}/user"
client_module_path="{modules}/client"
user_auth_scheme_module_path="{modules}/scheme"
plugin_module_path="{modules}/plugin"
hash_algorithm="SHA512"
database={{type="sqlite3"; path="{database}";}};
"""
SCOPES = ["openid", "profile", "email"]
PLUGIN = {
    "jwt-type": "rsa",
    "jwt-key-size": "256",
    "allowed-scope": SCOPES,
    "auth-type-code-enabled": True,
    "pkce-allowed": True,
    "pkce-required": True,
    "subject-type": "public",
    "access-token-duration": 3600,
    "refresh-token-duration": 3600,
    "code-duration": 600,
    "name-claim": "mandatory",
    "email-claim": "mandatory",
}
REGISTRATION = {
    "client_id": CLIENT,
    "confidential": True,
    "password": SECRET,
    "scope": [],
    "authorization_type": ["code"],
    "token_endpoint_auth_method": ["client_secret_basic", "client_secret_post"],
}


class Glewlwyd:
    def __init__(self, folder):
        self.files, self.folder, port = unpacked("glewlwyd"), folder, free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.issuer = f"{self.url}/api/oidc"
        database, modules = folder / "glewlwyd.db", self.files / "usr/lib/glewlwyd"
        schema = self.files / "usr/share/dbconfig-common/data/glewlwyd/install/sqlite3"
        with closing(sqlite3.connect(database)) as connection:
            connection.executescript(f"PRAGMA synchronous=OFF; {schema.read_text()}")
        config = CONFIG.format(port=port, url=self.url, modules=modules, database=database)
        (folder / "glewlwyd.conf").write_text(config)

    def start(self):
        command = [self.files / "usr/bin/glewlwyd", f"--config-file={self.folder}/glewlwyd.conf"]
        with (self.folder / "glewlwyd.log").open("a") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log)

        def answers():
            assert self.process.poll() is None, (self.folder / "glewlwyd.log").read_text()
            with suppress(requests.ConnectionError):
                return requests.get(f"{self.url}/config", timeout=30).ok

        until(answers, seconds=60)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def set_up(self, redirect_uri, *people):
        admin, key = self.browser_of("admin", "password"), rsa.generate_private_key(65537, 2048)
        private = key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption())
        public = key.public_key().public_bytes(
            pem.Encoding.PEM, pem.PublicFormat.SubjectPublicKeyInfo
        )
        keys = {"key": private.decode(), "cert": public.decode()}
        parameters = PLUGIN | keys | {"iss": self.issuer}
        client = REGISTRATION | {"redirect_uri": [redirect_uri]}
        additions = [
            *(("scope", {"name": name, "password_required": True}) for name in SCOPES[1:]),
            ("mod/plugin", {"module": "oidc", "name": "oidc", "parameters": parameters}),
            ("client", client),
            *(("user", {"password": PASSWORD, "scope": SCOPES, **each}) for each in people),
        ]
        for kind, thing in additions:
            done = admin.post(f"{self.url}/api/{kind}/", json=thing)
            assert done.ok, (kind, done.text)

    def browser_of(self, username, password=PASSWORD):
        """Send what its sign-in page would, and keep the cookie."""
        browser = requests.Session()
        credentials = {"username": username, "password": password}
        browser.post(f"{self.url}/api/auth/", json=credentials).raise_for_status()
        return browser

    def authorize(self, address, browser):
        """Consent and continue, as on its pages, and return the way back."""
        scope = {"scope": query_of(address)["scope"]}
        browser.put(f"{self.url}/api/auth/grant/{CLIENT}", json=scope).raise_for_status()
        return browser.get(f"{address}&g_continue", allow_redirects=False).headers["Location"]
