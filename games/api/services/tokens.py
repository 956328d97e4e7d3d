"""Making and revoking tokens, and who is behind one."""

import secrets
from collections.abc import Collection
from hashlib import sha256

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import Sanction, SiteSwitches, User
from games.api.models import Token
from games.rooms.services import people
from games.rooms.services.sessions import Claims, Credential

PREFIX = "boyo_"  # So that a person or a scanner can tell what has leaked.


def digest(token: str) -> str:
    """A token is 32 random bytes, so it needs neither a salt nor a slow hash."""
    return sha256(token.encode(errors="replace")).hexdigest()


def digest_in(request: HttpRequest) -> str:
    """Return the digest of the request's bearer token, or an empty string if it has none."""
    scheme, _, token = request.headers.get("Authorization", "").strip().partition(" ")
    return digest(token.strip()) if scheme.lower() == "bearer" else ""


@transaction.atomic
def issue(user: User) -> str:
    """Replace the user's token and return it, as only its hash is kept. A bot keeps its seats."""
    user.lock()
    Token.objects.filter(user=user).delete()
    token = PREFIX + secrets.token_urlsafe(32)
    Token.objects.create(user=user, digest=digest(token))
    return token


def revoke(user: User) -> None:
    """Delete the user's token. A bot can't play without one, so it leaves its rooms."""
    Token.objects.filter(user=user).delete()
    if user.is_bot:
        people.leave_all_rooms(user)


def in_good_standing() -> QuerySet[User]:
    """Return the users who are not banned or deactivated, and whose owners are not either."""
    banned = Sanction.objects.bans().values("user")
    active = User.objects.filter(is_active=True).exclude(owner__is_active=False)
    return active.exclude(pk__in=banned).exclude(owner__in=banned)


def bots_that_may_play() -> QuerySet[User]:
    bots = in_good_standing().filter(is_bot=True, token__isnull=False)
    return bots if SiteSwitches.current().api else bots.none()


def bot_ids_of(digests: Collection[str]) -> dict[str, int]:
    bots = bots_that_may_play().filter(token__digest__in=digests)
    return dict(bots.values_list("token__digest", "pk"))


def _lapsed(claims: Claims) -> Claims:
    valid = bot_ids_of({key for _, key in claims})
    return {(user_id, key) for user_id, key in claims if valid.get(key) != user_id}


BOT_TOKEN = Credential(bot_ids_of, _lapsed)
