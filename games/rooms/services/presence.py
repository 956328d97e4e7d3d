"""Who is online and where: at a table, on a page, or at a place that a feature names."""

from collections.abc import Iterable, Mapping, Set
from hashlib import sha256
from typing import Any
from urllib.parse import unquote

from django.db import transaction
from django.db.models import Q, QuerySet

from config.runtime.network import process_name
from games import clock
from games.models import Presence

AWAY_AFTER = 6  # Seconds. Long enough for a reload, and for two missed polls.
KEPT_FOR = 600
ANY_PAGE = "page"  # Where everyone with a page open is. One page's place begins with it.
ON_A_PAGE_FOR = 30  # There are many such rows, so they are renewed less often.

Attendee = tuple[int | str, int]  # A room's id or a place's name, and a user's id.


def page_place(address: str) -> str:
    """Where someone is while they look at this page. A path may be long, or hold a key."""
    path = unquote(address.partition("#")[0].partition("?")[0])
    return f"{ANY_PAGE} {sha256(path.encode()).hexdigest()[:24]}"


def publish(seen: Mapping[Attendee, float]) -> None:
    """For people who hold no socket: they have just closed it, or have made a request."""
    rows = [Presence(place=place, user_id=pk, seen_at=when) for (place, pk), when in seen.items()]
    Presence.objects.bulk_create(
        sorted(rows, key=lambda row: (str(row.place), row.user_id)),  # One order, so no deadlock.
        update_conflicts=True,
        update_fields=["seen_at"],
        unique_fields=["place", "user_id", "reporter"],
    )


def report(source: str, here: Set[Attendee], left: Mapping[Attendee, float] | None = None) -> None:
    """Replace this process's list of who holds a socket of one `source`, such as its rooms."""
    reporter, now = f"{process_name()} {source}", clock.now()
    own = Presence.objects.filter(reporter=reporter)
    stored = {(place, user): pk for pk, place, user in own.values_list("pk", "place", "user_id")}
    wanted = {(str(place), user_id) for place, user_id in here}
    gone = [stored[each] for each in stored.keys() - wanted]
    new = [
        Presence(place=place, user_id=user_id, reporter=reporter, seen_at=now)
        for place, user_id in wanted - stored.keys()
    ]
    with transaction.atomic():  # Only now, as on SQLite it keeps moves waiting.
        own.filter(pk__in=gone).delete()
        own.update(seen_at=now)
        Presence.objects.bulk_create(new)
        publish(left or {})


def forget_old() -> None:
    if (old := Presence.objects.filter(seen_at__lt=clock.now() - KEPT_FOR)).exists():
        old.delete()


def last_seen(wanted: Iterable[Attendee]) -> dict[Attendee, float]:
    keys = {(str(place), user_id): (place, user_id) for place, user_id in wanted}
    rows = Presence.objects.filter(place__in={place for place, _user_id in keys})
    by_time = rows.order_by("seen_at").values_list("place", "user_id", "seen_at")
    return {keys[place, pk]: when for place, pk, when in by_time if (place, pk) in keys}


def present(wanted: Iterable[Attendee]) -> set[Attendee]:
    return {who for who, when in last_seen(wanted).items() if clock.now() - when <= AWAY_AFTER}


def is_present(room_id: int, user_id: int | None) -> bool:
    return user_id is not None and bool(present([(room_id, user_id)]))


def user_ids(place: str | None = None, within: float = AWAY_AFTER) -> QuerySet[Any, Any]:
    """A subquery for those who are at a place, or else anywhere but merely on a page."""
    rows = Presence.objects.filter(seen_at__gte=clock.now() - within)
    rows = rows.filter(place=place) if place else rows.exclude(place__startswith=ANY_PAGE)
    return rows.values("user_id")


def user_ids_on_site() -> QuerySet[Any, Any]:
    """A subquery for those who are anywhere, including any page."""
    on_a_page = Q(place=ANY_PAGE, seen_at__gte=clock.now() - ON_A_PAGE_FOR)
    rows = Presence.objects.filter(on_a_page | Q(seen_at__gte=clock.now() - AWAY_AFTER))
    return rows.values("user_id")
