"""The session engine. It guards against losing sessions, as a guest has no other way to sign in."""

import zlib
from datetime import timedelta
from typing import Any

from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends import db
from django.core.signing import Signer
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts import user_agents
from accounts.guests import current_user
from accounts.models import Device, User

RENEWED_EVERY = timedelta(days=1)
_RENEWED_AT = "renewed_at"
AGENT = "agent"
SIGNED_IN_AT = "signed_in_at"
# Set if another device let this one in, so that it has shown no password or second factor.
BY_OTHER_DEVICE = "by_other_device"


class SessionStore(db.SessionStore):
    """A new SECRET_KEY signs out accounts, which can sign in again, and keeps guests.

    The cookie holds only the row's random key, so nothing that a visitor sends is read unchecked.
    """

    def decode(self, session_data: str | bytes) -> dict[str, Any]:
        return super().decode(session_data) or _guest_in(str(session_data))

    def save(self, must_create: bool = False) -> None:
        """Also list it among its user's devices, however it came by its key."""
        super().save(must_create)
        key, user_id = self.session_key, self.get(SESSION_KEY)
        if user_id and User.objects.filter(pk=user_id).exclude(devices__session=key).exists():
            device = Device(user_id=user_id, session_id=key)
            Device.objects.bulk_create([device], ignore_conflicts=True)


class _AnyKeySigner(Signer):
    def unsign(self, signed_value: str) -> str:
        return signed_value.partition(self.sep)[0]


def _guest_in(session_data: str) -> dict[str, Any]:
    """Recover a guest's sign-in, and nothing else, from a session signed with an old key."""
    try:
        stored = _AnyKeySigner().unsign_object(session_data)
        guest = User.objects.get(pk=stored[SESSION_KEY], is_guest=True)
    except (KeyError, ValueError, zlib.error, User.DoesNotExist):
        return {}
    return {
        SESSION_KEY: stored[SESSION_KEY],
        BACKEND_SESSION_KEY: stored[BACKEND_SESSION_KEY],
        HASH_SESSION_KEY: guest.get_session_auth_hash(),
    }


def begin(request: HttpRequest) -> None:
    request.session[SIGNED_IN_AT] = timezone.now().timestamp()
    renew(request)


def renew(request: HttpRequest) -> None:
    """Change the session, as Django counts its lifetime and its cookie's from the last change."""
    request.session[_RENEWED_AT] = timezone.now().timestamp()
    request.session[AGENT] = user_agents.read(request)


class RenewalMiddleware(MiddlewareMixin):
    """Renews the session on the first page of each day, so that other requests write nothing."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_page = request.method == "GET" and "HX-Request" not in request.headers
        if not (is_page and response.status_code < 500 and request.session.accessed):
            return response
        now, user = timezone.now(), current_user(request)
        if user and request.session.get(_RENEWED_AT, 0) < (now - RENEWED_EVERY).timestamp():
            try:
                User.objects.filter(pk=user.pk).update(last_visit=now)
            except DatabaseError:  # Pages can still be read while the disk is full.
                return response
            renew(request)
        return response
