"""Finds the user behind a socket's session, and the sessions that have since lapsed."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import Sanction, User
from accounts.sessions import SessionStore

Claims = set[tuple[int, str]]  # Pairs of a user's id and a key.
Passes = dict[tuple[str, str], tuple[int, int]]  # From a room's code and a key, to their two ids.


class Credential(NamedTuple):
    """How to authenticate one kind of key, such as a session's or a bot's token."""

    user_ids_of: Callable[[Collection[str]], dict[str, int]]
    lapsed: Callable[[Claims], Claims]


class RoomKey(NamedTuple):
    """A credential that is no person's, and opens one room to look at. Its ids are negative."""

    passes: Callable[[set[tuple[str, str]]], Passes]
    lapsed: Callable[[Claims], Claims]


def user_ids_of(keys: Collection[str]) -> dict[str, int]:
    """Who is signed in under each key. Django's `get_user` would take two queries for each."""
    rows = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    claims = {row.pk: SessionStore().decode(row.session_data) for row in rows}
    claimed = [claim[SESSION_KEY] for claim in claims.values() if SESSION_KEY in claim]
    users = User.objects.filter(pk__in=claimed, is_active=True).only("password")
    proofs = {str(user.pk): user.get_session_auth_hash() for user in users}
    return {
        key: int(claim[SESSION_KEY])
        for key, claim in claims.items()
        if (proof := proofs.get(claim.get(SESSION_KEY, "")))
        and constant_time_compare(proof, claim.get(HASH_SESSION_KEY, ""))
    }


def user_id_of(key: str) -> int | None:
    """Someone who is banned counts as nobody."""
    pk = user_ids_of([key]).get(key)
    return None if pk is None or Sanction.objects.bans().filter(user=pk).exists() else pk


def lapsed(claims: Claims) -> Claims:
    """The claims whose user has signed out, been banned or changed their password."""
    signed_in = user_ids_of({key for _, key in claims})
    banned = set(Sanction.objects.bans().values_list("user", flat=True))
    return {(pk, key) for pk, key in claims if signed_in.get(key) != pk or pk in banned}


SESSION = Credential(user_ids_of, lapsed)
