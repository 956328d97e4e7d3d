"""How far each player has followed their slow match."""

from django.db.models import Max
from django.db.models.functions import Greatest

from accounts.models import User
from games.engine.acts import ACTS
from games.models import Player, Room
from games.slow import notices
from games.slow.models import Bookmark


def player_in(room: Room, user: User) -> Player | None:
    """Also once the match is over, as its end is worth catching up on too."""
    match = room.match
    return match.players.filter(user=user).first() if match and match.is_slow else None


def of(player: Player) -> Bookmark:
    """Whoever made a move had seen the table, whether or not their page could say so."""
    bookmark = Bookmark.objects.filter(player=player).first() or Bookmark(player=player)
    # The chat is the room's, and goes on from one match to the next.
    in_room = Bookmark.objects.filter(
        player__user=player.user_id, player__match__room=player.match.room_id
    )
    bookmark.line = in_room.aggregate(last=Max("line", default=0))["last"]
    own = player.match.moves.filter(data__seat=player.seat, auto=False)
    moved = own.exclude(data__do__in=[act.value for act in ACTS]).aggregate(last=Max("number"))
    bookmark.entry = max(bookmark.entry, moved["last"] or 0)
    return bookmark


def is_behind(player: Player) -> bool:
    return player.match.moves.filter(number__gt=of(player).entry).exists()


def move(room: Room, player: Player, entry: int, line: int) -> None:
    """Only forwards, as an old tab may speak late, and never past what there is."""
    entry = min(entry, player.match.moves.aggregate(last=Max("number"))["last"] or 0)
    line = min(line, room.chat.aggregate(last=Max("pk"))["last"] or 0)
    Bookmark.objects.get_or_create(player=player)
    Bookmark.objects.filter(player=player).update(
        entry=Greatest("entry", entry), line=Greatest("line", line)
    )
    notices.caught_up(player)
