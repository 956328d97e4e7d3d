"""A push service on loopback, and the browsers that it serves.

It follows RFC 8291 and RFC 8292 by itself, so that it checks the libraries that the site uses.
"""

import json
import re
import secrets
import threading
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode as decoded
from django.utils.http import urlsafe_base64_encode as encoded

ADDRESS = "/notifications/push/"


def _key_at(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


@dataclass
class Post:
    headers: Message
    body: bytes

    def claims(self, public_key):
        """Those of its VAPID token, which that key must have signed."""
        form = r"vapid t=([\w-]+)\.([\w-]+)\.([\w-]+), ?k=([\w-]+)"
        head, claims, signature, key = re.fullmatch(form, self.headers["Authorization"]).groups()
        assert (key, json.loads(decoded(head))["alg"]) == (public_key, "ES256")
        r, s = (int.from_bytes(decoded(signature)[at : at + 32]) for at in (0, 32))
        signed = f"{head}.{claims}".encode()
        _key_at(decoded(key)).verify(encode_dss_signature(r, s), signed, ec.ECDSA(SHA256()))
        return json.loads(decoded(claims))


@dataclass
class Device:
    endpoint: str
    # Its service's next answers, before 201: a status and headers, or a function of the handler.
    answers: list = field(default_factory=list)
    posts: list = field(default_factory=list)
    key: object = field(default_factory=lambda: ec.generate_private_key(ec.SECP256R1()))
    auth: bytes = field(default_factory=lambda: secrets.token_bytes(16))

    @property
    def point(self):
        return self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    @property
    def subscription(self):
        keys = {"p256dh": encoded(self.point), "auth": encoded(self.auth)}
        return {"endpoint": self.endpoint, "expirationTime": None, "keys": keys}

    def subscribe(self, client, **changes):
        return client.post(ADDRESS, self.subscription | changes, "application/json")

    @property
    def messages(self):
        return [json.loads(self._decrypt(post.body)) for post in self.posts]

    @property
    def sentences(self):
        return [message["body"] for message in self.messages]

    def _decrypt(self, body):
        salt, sender, record = body[:16], body[21:86], body[86:]
        assert body[20] == 65
        assert len(record) <= int.from_bytes(body[16:20])
        shared = self.key.exchange(ec.ECDH(), _key_at(sender))
        info = b"WebPush: info\0" + self.point + sender
        secret = HKDF(SHA256(), 32, self.auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return padded[:-1]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        device = self.server.devices[self.path]
        length = int(self.headers.get("Content-Length", 0))
        if len(body := self.rfile.read(length)) < length:
            return  # Its sender was killed.
        device.posts.append(Post(self.headers, body))
        answer = device.answers.pop(0) if device.answers else (201, {})
        if callable(answer):
            answer(self)
            return
        self.send_response(answer[0])
        for name, value in answer[1].items():
            self.send_header(name, value)
        self.end_headers()

    def do_GET(self):  # As a client that followed a redirect would ask.
        self.do_POST()

    def log_message(self, *arguments):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.devices = {}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def device(self, client=None):
        """A new browser, which subscribes if it is given a client."""
        path = f"/send/secret-{len(self.devices)}?token=a%2Fb"
        self.devices[path] = device = Device(self.origin + path)
        if client:
            assert device.subscribe(client).status_code == 204
        return device
