"""The site's key and its signature (RFC 8292), and encryption for one device (RFC 8291).

These two libraries are the ones inside pywebpush, which would also load aiohttp and requests.
"""

import time
from email.utils import parseaddr
from functools import lru_cache
from urllib.parse import urlsplit

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from py_vapid import Vapid

from games.notifications.models import PushKey

HOUR = 3600
SIGNED_FOR = 12 * HOUR  # Services allow a day, by their own clocks.


def private_pem() -> str:
    """Made on first use. Its fixed id lets only one process's be stored."""
    key = PushKey.objects.filter(pk=1).first()
    if key is None:
        key, _is_new = PushKey.objects.get_or_create(pk=1, defaults={"private_pem": _new_pem()})
    return key.private_pem


def _new_pem() -> str:
    return str(Vapid(ec.generate_private_key(ec.SECP256R1())).private_pem().decode())


def public_key() -> str:
    """What a browser subscribes with."""
    key = Vapid.from_pem(private_pem().encode()).public_key
    return urlsafe_base64_encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def authorization(origin: str) -> str:
    # Apple asks for a new token no more than once an hour.
    return _signed(private_pem(), origin, _contact(), int(time.time()) // HOUR * HOUR + SIGNED_FOR)


def _contact() -> str:
    if settings.SITE_URL.startswith("https://"):
        return f"https://{urlsplit(settings.SITE_URL).hostname}"
    return f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"


@lru_cache(maxsize=64)
def _signed(pem: str, origin: str, contact: str, until: int) -> str:
    signer = Vapid.from_pem(pem.encode())
    signer.conf["no-strict"] = True  # It would refuse a host whose name has no dot.
    return str(signer.sign({"aud": origin, "sub": contact, "exp": until})["Authorization"])


def checked(p256dh: str, auth: str) -> tuple[str, str]:
    """A device's keys as they are stored. Raises `ValueError` if they couldn't encrypt."""
    point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
    if (len(point), len(secret)) != (65, 16):
        raise ValueError("A key has the wrong length.")
    ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    return urlsafe_base64_encode(point), urlsafe_base64_encode(secret)


def encrypt(content: bytes, p256dh: str, auth: str) -> bytes:
    return bytes(
        http_ece.encrypt(
            content,
            private_key=ec.generate_private_key(ec.SECP256R1()),
            dh=urlsafe_base64_decode(p256dh),
            auth_secret=urlsafe_base64_decode(auth),
        )
    )
