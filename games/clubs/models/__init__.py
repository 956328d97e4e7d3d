from games.clubs.models.club import Announcement, Club, Member, Role, Table
from games.clubs.models.night import Answer, Night
from games.clubs.models.season import Result, Score, Season

__all__ = [
    "Announcement",
    "Answer",
    "Club",
    "Member",
    "Night",
    "Result",
    "Role",
    "Score",
    "Season",
    "Table",
]
