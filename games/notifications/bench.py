"""Devices for `bench --strain club-notice`, at the benchmark's own push service."""

from collections.abc import Mapping
from secrets import token_bytes

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.http import urlsafe_base64_encode

from accounts.models import User
from games.notifications.models import PushSubscription


def give_devices(sessions: Mapping[User, str]) -> dict[str, str]:
    [origin] = settings.PUSH_SERVICES
    key = ec.generate_private_key(ec.SECP256R1()).public_key()
    point = key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    PushSubscription.objects.bulk_create(
        PushSubscription(
            user=user,
            session_key=session_key,
            endpoint=f"{origin}/{user.pk}",
            p256dh=urlsafe_base64_encode(point),
            auth=urlsafe_base64_encode(token_bytes(16)),
        )
        for user, session_key in sessions.items()
    )
    return {}
