"""An authenticator app and a passkey, as their owner holds them."""

import hmac
import json
import os
import re
import time
from base64 import b32decode
from hashlib import sha256

from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from fido2.cose import ES256
from fido2.utils import websafe_encode
from fido2.webauthn import (
    AttestationObject,
    AttestedCredentialData,
    AuthenticatorData,
    CollectedClientData,
)

KEY = "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP"
FLAG = AuthenticatorData.FLAG


def app_code(key=KEY):
    """RFC 6238. The site takes it for at least 30 s, and only once."""
    digest = hmac.digest(b32decode(key), int(time.time() // 30).to_bytes(8), "sha1")
    number = int.from_bytes(digest[digest[-1] & 15 :][:4]) & 0x7FFFFFFF
    return f"{number % 10**6:06}"


def give_app(user):
    """Returns the recovery codes that come with it."""
    TOTP.activate(user, KEY)
    return RecoveryCodes.activate(user).get_unused_codes()


def challenge_on(page):
    return json.loads(re.search(r'id="passkey-options"[^>]*>(.*?)</script>', page.text)[1])


class Passkey:
    def __init__(self, origin):
        self.origin, self.id = origin, os.urandom(16)
        self.key = ec.generate_private_key(ec.SECP256R1())

    def create(self, challenge):
        options = challenge["publicKey"]
        self.site, self.owner = sha256(options["rp"]["id"].encode()).digest(), options["user"]["id"]
        public = ES256.from_cryptography_key(self.key.public_key())
        made = AttestedCredentialData.create(bytes(16), self.id, public)
        data = AuthenticatorData.create(self.site, FLAG.UP | FLAG.UV | FLAG.AT, 0, made)
        asked = CollectedClientData.create("webauthn.create", options["challenge"], self.origin)
        attestation = AttestationObject.create("none", data, {})
        return self._answer(asked, attestationObject=websafe_encode(attestation))

    def get(self, challenge, is_unlocked=True):
        data = AuthenticatorData.create(self.site, FLAG.UP | (FLAG.UV if is_unlocked else 0), 1)
        nonce = challenge["publicKey"]["challenge"]
        asked = CollectedClientData.create("webauthn.get", nonce, self.origin)
        signature = websafe_encode(self.key.sign(data + asked.hash, ec.ECDSA(hashes.SHA256())))
        signed = {"authenticatorData": websafe_encode(data), "signature": signature}
        return self._answer(asked, userHandle=self.owner, **signed)

    def _answer(self, asked, **response):
        response["clientDataJSON"], name = websafe_encode(asked), websafe_encode(self.id)
        return json.dumps({"type": "public-key", "id": name, "rawId": name, "response": response})
