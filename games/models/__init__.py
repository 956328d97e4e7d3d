from games.models.bots import BotProfile, InstalledOpponent, Review, Trial
from games.models.chat import ChatMessage, Report
from games.models.imported import ImportedMatch
from games.models.last_rules import LastRules
from games.models.match import Match, Move, Player, Round
from games.models.presence import Presence
from games.models.rating import Rating, Tally
from games.models.room import Member, Removal, Room, Seat

__all__ = [
    "BotProfile",
    "ChatMessage",
    "ImportedMatch",
    "InstalledOpponent",
    "LastRules",
    "Match",
    "Member",
    "Move",
    "Player",
    "Presence",
    "Rating",
    "Removal",
    "Report",
    "Review",
    "Room",
    "Round",
    "Seat",
    "Tally",
    "Trial",
]
