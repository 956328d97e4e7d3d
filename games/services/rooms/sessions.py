"""Who is behind a socket, and whether they may still have it."""

from importlib import import_module

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.http import HttpRequest

from accounts.models import Sanction, User


def user_id_of(session_key: str) -> int:
    """Who is signed in under this key, or 0."""
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    return get_user(request).pk or 0


def lapsed(claims: set[tuple[int, str]]) -> set[tuple[int, str]]:
    """Of these (user id, session key) pairs, those that were signed out or shut out."""
    users = User.objects.filter(pk__in={user_id for user_id, _ in claims}, is_active=True)
    users = users.exclude(pk__in=Sanction.objects.bans().values("user"))
    sessions = Session.objects.filter(pk__in={key for _, key in claims})
    active, open_ = (
        set(users.values_list("pk", flat=True)),
        set(sessions.values_list("pk", flat=True)),
    )
    return {(user_id, key) for user_id, key in claims if user_id not in active or key not in open_}
