"""What keeps a club's page current."""

from collections.abc import Set

from django.db.models import Count, F

from games.clubs.models import Announcement, Club, Night
from games.clubs.services import tables
from games.watches import Watch, stamps_from


def _tables(club_ids: Set[int]) -> dict[int, str]:
    rooms = tables.recent([Club(pk=pk) for pk in club_ids], None)
    # Each line of chat counts one version, and is no reason for hundreds of pages to ask.
    counted = rooms.annotate(changes=F("version") - Count("chat"))
    return stamps_from(counted.values_list("club_table__club", "pk", "changes", "match__status"))


def _plans(club_ids: Set[int]) -> dict[int, str]:
    nights = Night.objects.filter(club__in=club_ids, last_day=None).order_by("pk")
    posts = Announcement.objects.filter(club__in=club_ids)
    return stamps_from(
        [*nights.values_list("club", "pk", "revision"), *posts.values_list("club", "pk")]
    )


TABLES = Watch("club_tables", _tables)
PLANS = Watch("club_plans", _plans)
