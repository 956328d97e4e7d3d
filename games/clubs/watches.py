"""What keeps a club's list of tables current."""

from collections.abc import Set

from games.clubs.models import Club
from games.clubs.services import tables
from games.watches import Watch, stamps_from


def _tables(club_ids: Set[int]) -> dict[int, str]:
    rooms = tables.recent([Club(pk=pk) for pk in club_ids], None)
    return stamps_from(rooms.values_list("club_table__club", "pk", "version", "match__status"))


TABLES = Watch("club_tables", _tables)
