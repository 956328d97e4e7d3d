"""Everything that a person may take away, as a zip file."""

import json
from collections.abc import Callable, Iterable, Iterator
from datetime import tzinfo
from io import RawIOBase
from itertools import chain
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.utils.timezone import localtime

from accounts import addresses, devices
from accounts.models import User
from accounts.second_factor import factors
from config.runtime.hooks import Hook
from games.errors import Refused
from games.history.services import plays
from games.matches.services import records
from games.models import Match, Review

BATCH = 20  # Matches that are read together.
PART_BYTES = 32_000  # Each part costs a hop between threads.

# What a feature holds about a person.
OWN_DATA = Hook[Callable[[User], dict[str, object]]]("own_data")


def file_name(match: Match, zone: tzinfo | None = None) -> str:
    return f"{match.game_key}-{localtime(match.ended_at, zone):%Y-%m-%d}-{match.slug}.json"


class _Parts(RawIOBase):
    """A file that can't seek, so that the zip is written straight through."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: Any) -> int:
        self._written += data
        return len(data)

    @property
    def is_full(self) -> bool:
        return len(self._written) >= PART_BYTES

    def take(self) -> bytes:
        written, self._written = self._written, bytearray()
        return bytes(written)


def archive(user: User, zone: tzinfo, *, with_account: bool) -> Iterator[bytes]:
    """The zip, a few files at a time."""
    parts = _Parts()
    with ZipFile(parts, "w", ZIP_DEFLATED) as files:
        own_data = _own_data(user, zone) if with_account else ()
        for name, content in chain(_matches(user, zone), own_data):
            files.writestr(name, content)
            if parts.is_full:
                yield parts.take()
    yield parts.take()


def _in_batches(ids: Iterable[int]) -> list[list[int]]:
    """No cursor stays open, as the browser may take its time."""
    ids = list(ids)
    return [ids[first : first + BATCH] for first in range(0, len(ids), BATCH)]


def _matches(user: User, zone: tzinfo) -> Iterator[tuple[str, bytes | str]]:
    for batch in _in_batches(plays.plays_of(user).values_list("match", flat=True)):
        matches = list(Match.objects.filter(pk__in=batch).order_by("-pk"))
        found = records.records_of(matches)
        for match in matches:
            name = f"matches/{file_name(match, zone)}"
            try:
                yield name, records.encode(found.get(match.pk) or records.record_of(match))
            except records.StillSecret as error:
                yield f"{name}.secret.txt", str(error)
            except Refused as error:
                yield f"{name}.damaged.txt", str(error)


def _own_data(user: User, zone: tzinfo) -> Iterator[tuple[str, bytes | str]]:
    yield "account.json", json.dumps(_account(user), cls=DjangoJSONEncoder, indent=1)
    for pk in list(user.imports.values_list("pk", flat=True)):
        for imported in user.imports.filter(pk=pk):
            yield f"imports/{imported.slug}.json", imported.record
    reviews = Review.objects.filter(player__user=user).select_related("player__match")
    for batch in _in_batches(reviews.values_list("pk", flat=True)):
        for review in reviews.filter(pk__in=batch):
            if not (match := review.player.match).is_secret:
                yield f"reviews/{file_name(match, zone)}", json.dumps(review.results)
    for bot in list(user.bots.all()):
        for name, content in _matches(bot, zone):
            yield f"bots/{bot.pk}/{name}", content


def _account(user: User) -> dict[str, object]:
    results = plays.plays_of(user).values(
        "match__slug", "match__status", "seat", "total", "place", "participation", "rating_after"
    )
    return {
        "name": user.name,
        "guest": user.is_guest,
        "avatar": user.avatar,
        "language": user.language,
        "email": user.email,
        "unconfirmed_email": addresses.unconfirmed(user),
        "former_names": list(user.former_names.values_list("name", flat=True)),
        "name_changes": list(user.former_names.values("name", "changed_at", "changed_by")),
        "last_visit": user.last_visit,
        "joined": user.date_joined,
        "last_signed_in": user.last_login,
        "devices": devices.export(user),
        "second_factors": factors.export(user),
        "bots": list(user.bots.values("id", "username", "date_joined")),
        "ratings": list(user.ratings.values("game_key", "mu", "sigma", "matches")),
        "last_rules": list(user.last_rules.values("game_key", "options")),
        "chat": list(user.chat.values("room__code", "at", "text")),
        "ignoring": [str(each.other) for each in user.ignores.select_related("other")],
        "reports_made": list(
            user.reports_made.values("created_at", "about", "accused_name", "note")
        ),
        "sanctions": list(user.sanctions.values("kind", "reason", "created_at", "expires_at")),
        "results": list(results),
        **{key: value for part in OWN_DATA for key, value in part(user).items()},
    }
