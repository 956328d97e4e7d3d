from games.models.match import Match, Move, Player, Round
from games.models.room import Member, Room, Seat

__all__ = ["Match", "Member", "Move", "Player", "Room", "Round", "Seat"]
