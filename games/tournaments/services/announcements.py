"""What organisers post to their tournament."""

from accounts.models import User
from games.tournaments import notices
from games.tournaments.models import Tournament
from games.tournaments.services.changes import changing, require_not_over


def post(tournament: Tournament, author: User, text: str) -> None:
    with changing(tournament):
        require_not_over(tournament)
        notices.board(tournament).post(author, text, notices.entrant_ids(tournament))


def delete(tournament: Tournament, announcement_id: int) -> None:
    with changing(tournament):
        notices.board(tournament).delete(announcement_id)
