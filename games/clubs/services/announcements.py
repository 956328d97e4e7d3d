"""What organisers post to their club."""

from accounts.models import User
from games.clubs.models import Club, Member, Role
from games.clubs.notices.announcements import ANNOUNCED
from games.clubs.notices.common import member_ids
from games.clubs.services.boards import Board
from games.clubs.services.changes import acting


def board(club: Club) -> Board:
    return Board(club.announcements, ANNOUNCED, club.get_absolute_url())


def post(organiser: Member, author: User, text: str) -> None:
    with acting(organiser, Role.ORGANISER) as club:
        board(club).post(author, text, member_ids(club))


def delete(organiser: Member, announcement_id: int) -> None:
    with acting(organiser, Role.ORGANISER) as club:
        board(club).delete(announcement_id)
