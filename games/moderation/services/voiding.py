"""Voiding a match, so that it has no winner and counts for nothing."""

from contextlib import suppress

from django.db import transaction
from django.db.models import F, Q
from django.utils.translation import gettext as _

from accounts.log_wording import LogKind
from accounts.models import User
from accounts.moderation import record
from games import clock
from games.engine.acts import Act
from games.engine.moves import Move
from games.engine.outcome import Unrated
from games.errors import Refused
from games.models import Match, Player, Rating, Room
from games.models.rating import POINTS_PER_MU
from games.rooms.services import directing
from games.rooms.services.changes import redraw
from games.signals import match_voided


def counts(match: Match) -> bool:
    if match.status == Match.Status.ABANDONED:  # Giving up costs a solo rating its points.
        return match.unrated_because == Unrated.SOLO
    return match.status == Match.Status.FINISHED and not match.is_lesson


def require_no_stake(moderator: User, match: Match) -> None:
    if not moderator.is_superuser and match.involves(moderator):
        raise Refused(_("You or your bot played in this match, so leave it to another moderator."))


@transaction.atomic
def void(moderator: User, match: Match, reason: str) -> None:
    _lock(match)
    if not counts(match):
        raise Refused(_("This match counts for nothing as it is."))
    require_no_stake(moderator, match)
    if taken_back := _erase_result(match):
        record(moderator, LogKind.VOIDED, reason, match=match.slug, ratings=taken_back)
    else:
        record(moderator, LogKind.VOIDED_UNRATED, reason, match=match.slug)


@transaction.atomic
def make_void(match: Match) -> None:
    """Void a match in any state, ending it first if it is in play. The caller writes the log."""
    _lock(match)
    if match.in_play and match.room:
        with suppress(Refused):  # It has just ended, or is damaged.
            directing.direct(match.room, Move(Act.CLOSE), host=None)
        match.refresh_from_db()
    _erase_result(match)


def _erase_result(match: Match) -> list[tuple[dict[str, object], int]]:
    """Remove its places and undo its rating changes, and return how each rating moved.

    Its scores and its replay stay, and later matches keep the changes that they made to ratings.
    """
    # By user id, which is the order in which a match that ends locks ratings.
    rated = match.players.exclude(rating_after=None).select_related("user").order_by("user_id")
    taken_back = [(each.user.for_log, _take_back(each)) for each in rated if each.user]
    match.players.update(
        place=None, rating_before=None, rating_after=None, mu_change=None, precision_change=None
    )
    match.status, match.ended_at = Match.Status.VOID, match.ended_at or clock.now_datetime()
    match.save(update_fields=["status", "ended_at"])
    match_voided.send(Match, match=match)
    return taken_back


def _lock(match: Match) -> None:
    for room in Room.objects.filter(match=match):  # A room is always locked before its match.
        redraw(room)
    # One in play is not locked, as its last entry may be on the way, and takes that lock second.
    over = Match.objects.filter(pk=match.pk).exclude(status=Match.Status.PLAYING)
    list(over.select_for_update(no_key=True).values_list("pk"))
    match.refresh_from_db()


def _take_back(player: Player) -> int:
    """Undo a player's change of rating, and return the points that the rating moved by."""
    match = player.match
    ratings = Rating.objects.filter(user=player.user_id or 0, game_key=match.game_key)
    rating = ratings.select_for_update().get()
    before = rating.points
    if player.mu_change is None or player.precision_change is None:  # Older matches kept neither.
        rating.mu -= ((player.rating_after or 0) - (player.rating_before or 0)) / POINTS_PER_MU
    else:
        rating.mu -= player.mu_change
        rating.sigma = max(rating.precision - player.precision_change, Rating().precision) ** -0.5
    rating.matches -= 1
    if rating.matches:
        rating.save()
    else:
        rating.delete()
    moved = rating.points - before
    # So that a profile's chart still ends at the rating beside it.
    later = Q(match__ended_at__gt=match.ended_at) | Q(
        match__ended_at=match.ended_at, match__gt=match.pk
    )
    Player.objects.filter(later, user=player.user, match__game_key=match.game_key).update(
        rating_before=F("rating_before") + moved, rating_after=F("rating_after") + moved
    )
    return moved
