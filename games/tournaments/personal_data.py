"""What tournaments hold about a person, for their export."""

from collections.abc import Iterator

from accounts.models import User
from games.clubs.services import seasons
from games.tournaments.models import Announcement, Seat


def _points(user: User) -> Iterator[dict[str, object]]:
    seats = Seat.objects.filter(entrant__user=user).order_by("pk")
    seats = seats.select_related("table__tournament", "table__match")
    for seat in seats.prefetch_related("table__match__players"):
        table = seat.table
        award = seasons.awards(table.match.players.all())[seat.number] if table.counts else None
        yield {
            "tournament": table.tournament.name,
            "round": table.round,
            "match": table.match.slug,
            "points": round(award.points) if award else None,
            "is_win": bool(award and award.is_win),
        }


def own_data(user: User) -> dict[str, object]:
    organised = user.organised_tournaments.values("name", "description", "starts_at", "created_at")
    posts = Announcement.objects.filter(author=user)
    return {
        "tournaments": list(user.tournament_entries.values("tournament__name", "status")),
        "tournament_points": list(_points(user)),
        "organised_tournaments": list(organised),
        "tournament_announcements": list(posts.values("tournament__name", "text", "created_at")),
    }
