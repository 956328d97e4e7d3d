"""A person's devices. Each lasts as long as the session that subscribed it."""

import msgspec
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games import clock
from games.errors import Refused
from games.notifications.models import PushSubscription
from games.notifications.push import endpoints, keys
from games.rooms.services import sessions

MOST_DEVICES = 10  # One more replaces the oldest.
LONGEST_ENDPOINT = 2000


class _Keys(msgspec.Struct):
    p256dh: str
    auth: str


class _Subscription(msgspec.Struct):
    """As a browser's `PushSubscription.toJSON()` gives it."""

    endpoint: str
    keys: _Keys


def subscribe(user: User, session_key: str, body: bytes) -> None:
    """A browser that was someone else's moves to this person."""
    try:
        given = msgspec.json.decode(body, type=_Subscription)
        p256dh, auth = keys.checked(given.keys.p256dh, given.keys.auth)
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise Refused(_("That isn’t a browser’s push subscription.")) from None
    if len(given.endpoint) > LONGEST_ENDPOINT or not endpoints.allowed(given.endpoint):
        raise Refused(_("This site doesn’t send to your browser’s push service."))
    details = {"user": user, "session_key": session_key, "p256dh": p256dh, "auth": auth}
    with transaction.atomic():
        user.lock()
        PushSubscription.objects.update_or_create(
            endpoint=given.endpoint, defaults=details | {"created_at": clock.now_datetime()}
        )
        keep_within_limit(user)


def keep_within_limit(user: User) -> None:
    forget_lapsed(user)
    newest_first = user.push_subscriptions.order_by("-created_at", "-pk")
    for device in newest_first[MOST_DEVICES:]:
        drop(device)


def has_lapsed(device: PushSubscription) -> bool:
    """Whether its session has ended in any way, as by a new password or a ban."""
    return bool(sessions.lapsed({(device.user_id, device.session_key)}))


def drop(device: PushSubscription) -> None:
    """Unless another session has taken it over since it was read."""
    PushSubscription.objects.filter(pk=device.pk, session_key=device.session_key).delete()


def forget_lapsed(user: User) -> None:
    devices = PushSubscription.objects.filter(user=user)
    if claims := set(devices.values_list("user", "session_key")):
        devices.filter(session_key__in=[key for _, key in sessions.lapsed(claims)]).delete()


def forget_sessionless() -> None:
    PushSubscription.objects.exclude(session_key__in=Session.objects.values("pk")).delete()


def export(user: User) -> list[dict[str, object]]:
    """Without the keys or the whole address, which would let its reader write to the device."""
    forget_lapsed(user)
    devices = user.push_subscriptions.order_by("pk")
    return [{"service": each.service, "created_at": each.created_at} for each in devices]
