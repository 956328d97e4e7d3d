"""A person's past matches."""

from datetime import date, datetime, time, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.timezone import make_aware

from accounts.likeness import name_key
from accounts.models import User
from games.models import Match, Player

RESULTS = {
    "won": Q(place=1),
    "lost": Q(place__gt=1),
    "abandoned": Q(match__status=Match.Status.ABANDONED),
    "void": Q(match__status=Match.Status.VOID),
}


def plays_of(user: User) -> QuerySet[Player]:
    """Every match that is over, newest first. A total is written only when a match ends."""
    return user.plays.filter(match__is_lesson=False).exclude(total=None).order_by("-match_id")


def search(
    user: User,
    game: str = "",
    result: str = "",
    opponent: str = "",
    since: date | None = None,
    until: date | None = None,
) -> QuerySet[Player]:
    plays = plays_of(user).filter(RESULTS.get(result, Q()))
    if game:
        plays = plays.filter(match__game_key=game)
    if opponent:
        named = Q(label__icontains=opponent) | Q(user__nickname__icontains=opponent)
        if key := name_key(opponent):  # Punctuation has none, and "" is part of every name's.
            named |= Q(user__name_key__contains=key)
        others = Player.objects.filter(named, match=OuterRef("match")).exclude(user=user)
        plays = plays.filter(Exists(others))
    if since:
        plays = plays.filter(match__ended_at__gte=_start_of(since))
    if until:
        plays = plays.filter(match__ended_at__lt=_start_of(until, days_on=1))
    return with_tables(plays)


def _start_of(day: date, days_on: int = 0) -> datetime:
    """Django's `__date` would call back from SQLite into Python for every match."""
    within_range = min(max(day, date(1000, 1, 1)), date(9000, 1, 1))
    return make_aware(datetime.combine(within_range + timedelta(days_on), time()))


def seen_by(viewer: User | None, person: User) -> QuerySet[Player]:
    """Whom someone plays with in private rooms is known only to those who were there."""
    plays = plays_of(person)
    if viewer != person:
        seated = Player.objects.filter(user=viewer.pk if viewer else 0, match=OuterRef("match"))
        plays = plays.filter(Q(match__is_public=True) | Exists(seated))
    return with_tables(plays)


def with_tables(plays: QuerySet[Player]) -> QuerySet[Player]:
    return plays.select_related("match").prefetch_related("match__players__user__owner")
