"""The browsers that someone is signed in on, and signing them out from another."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts import sessions, user_agents
from accounts.models import User
from accounts.signals import device_signed_out


@dataclass(frozen=True)
class SignedIn:
    pk: int
    is_current: bool
    name: str
    since: datetime | None  # Early releases didn't keep it.
    renewed_at: datetime  # Its last use was at most a day later.
    by_other_device: bool

    @property
    def is_recent(self) -> bool:
        return timezone.now() - self.renewed_at < sessions.RENEWED_EVERY


def of(user: User, request: HttpRequest | None = None) -> list[SignedIn]:
    """The request's own comes first, and then the latest used."""
    own_key, proof = request and request.session.session_key, user.get_session_auth_hash()
    rows = user.devices.filter(session__expire_date__gt=timezone.now()).select_related("session")
    found = []
    for row in rows.order_by("-session__expire_date"):
        data = sessions.SessionStore().decode(row.session.session_data)
        if not constant_time_compare(proof, data.get(HASH_SESSION_KEY, "")):
            continue  # A new password has signed it out.
        is_current, since = row.session_id == own_key, data.get(sessions.SIGNED_IN_AT)
        agent = user_agents.read(request) if request and is_current else data.get(sessions.AGENT)
        device = SignedIn(
            pk=row.pk,
            is_current=is_current,
            name=user_agents.describe(**agent or {}),
            since=datetime.fromtimestamp(since, UTC) if since else None,
            renewed_at=row.session.expire_date - timedelta(seconds=settings.SESSION_COOKIE_AGE),
            by_other_device=sessions.BY_OTHER_DEVICE in data,
        )
        found.append(device)
    return sorted(found, key=lambda each: not each.is_current)


def others(user: User, request: HttpRequest) -> list[SignedIn]:
    return [each for each in of(user, request) if not each.is_current]


@transaction.atomic
def sign_out_others(user: User, request: HttpRequest, only: int | None = None) -> None:
    user.lock()
    own = request.session.session_key or ""
    if not user.devices.filter(session=own).exists():
        return  # Another was quicker. Two that signed each other out would lose a guest for good.
    chosen = user.devices.exclude(session=own)
    chosen = chosen if only is None else chosen.filter(pk=only)
    for session in Session.objects.filter(device__in=chosen):
        device_signed_out.send(User, user=user, session_key=session.session_key)
        session.delete()


@transaction.atomic
def forget_own(user: User, request: HttpRequest) -> bool:
    """Take the request's device off the list, and say whether it was the last."""
    user.lock()  # Of two that sign out together, one must be the last.
    user.devices.filter(session=request.session.session_key or "").delete()
    return not of(user)


def export(user: User) -> list[dict[str, object]]:
    return [
        {
            "name": each.name,
            "signed_in_at": each.since,
            "last_used_around": each.renewed_at,
            "by_other_device": each.by_other_device,
        }
        for each in of(user)
    ]
