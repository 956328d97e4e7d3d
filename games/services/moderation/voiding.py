"""Taking back the rating changes of a match that is over."""

from django.db import transaction
from django.db.models import F, Q
from django.utils.translation import gettext as _

from accounts.log_wording import LogKind
from accounts.models import User
from accounts.moderation import record
from games.engine.outcome import Unrated
from games.models import Match, Player, Rating, Room
from games.models.rating import POINTS_PER_MU
from games.services.errors import Refused
from games.services.rooms.changes import redraw


@transaction.atomic
def void(moderator: User, match: Match, reason: str) -> None:
    """The places and the replay stay. Later matches keep the changes that they made."""
    match.refresh_from_db(from_queryset=Match.objects.select_for_update(no_key=True))
    if match.in_play or not match.is_rated:
        raise Refused(_("Only a rated match that is over can be voided."))
    players = match.players.exclude(rating_after=None).select_related("user").order_by("user_id")
    if not moderator.is_superuser and any(player.user == moderator for player in players):
        raise Refused(_("You played in this match, so leave it to another moderator."))
    for room in Room.objects.filter(match=match):
        redraw(room)
    # By user id, which is the order in which a match that ends locks ratings.
    taken_back = [[each.user.for_log, _take_back(each)] for each in players if each.user]
    players.update(rating_before=None, rating_after=None, mu_change=None, precision_change=None)
    match.unrated_because = Unrated.VOIDED
    match.save(update_fields=["unrated_because"])
    record(moderator, LogKind.VOIDED, reason, match=match.slug, ratings=taken_back)


def _take_back(player: Player) -> int:
    """Returns the points that the rating moved by."""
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
