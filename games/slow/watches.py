"""What keeps a person's list of slow games, and their way to the next table, current."""

from collections.abc import Set

from games.models import Member
from games.watches import Watch, stamps_from


def _tables(user_ids: Set[int]) -> dict[int, str]:
    places = Member.objects.filter(user__in=user_ids, room__match__progress__isnull=False)
    facts = (f"room__match__progress__{name}" for name in ("seat", "deadline", "stand_ins"))
    return stamps_from(places.order_by("pk").values_list("user", "room", *facts))


TABLES = Watch("slow_tables", _tables)
