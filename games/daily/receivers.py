from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_signed_in
from games.daily.services import attempts
from games.models import Match, Player
from games.services.history import exports, statistics
from games.signals import match_ended


@receiver(match_ended)
def note_score(match: Match, players: list[Player], **kwargs: Any) -> None:
    attempts.note_score(match, players)


@receiver(guest_signed_in)
def inherit_from_guest(guest: User, user: User, **kwargs: Any) -> None:
    attempts.inherit(guest, user)


def _own_data(user: User) -> dict[str, object]:
    facts = "deal__day", "deal__game_key", "match__slug", "counts", "score"
    return {"daily_deals": list(user.attempts.order_by("pk").values(*facts))}


exports.account_parts.append(_own_data)
statistics.left_out.append(Q(match__attempt__counts=False))
