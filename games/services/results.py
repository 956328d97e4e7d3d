"""What is written down when a match ends."""

from games import clock
from games.engine.table import Table
from games.models import Match, Player


def conclude(match_id: int, table: Table) -> None:
    """Called inside the transaction of the match's last entry, and so exactly once."""
    finished = table.match.finished
    Match.objects.filter(pk=match_id).update(
        status=Match.Status.FINISHED if finished else Match.Status.ABANDONED,
        ended_at=clock.as_datetime(table.entry.at),
    )
    players = list(Player.objects.filter(match_id=match_id))
    for player, total, place in zip(players, table.match.totals, table.match.places, strict=True):
        player.total, player.place = total, place if finished else None
    Player.objects.bulk_update(players, ["total", "place"])
