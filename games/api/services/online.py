"""Which bots are waiting for invitations, on any process."""

from collections.abc import Iterable

from django.db.models import QuerySet

from accounts.models import User
from games.api.services import tokens
from games.rooms.services import presence

INVITATIONS = "invitations"
RENEW_SECONDS = 3
LASTS_SECONDS = 15  # If its process is killed.


def places(ladders: Iterable[str]) -> list[str]:
    """Where a bot is present, by the keys of the games whose ladders it will play on."""
    return [INVITATIONS, *map(_ladder, ladders)]


def _ladder(game_key: str) -> str:
    return f"ladder {game_key}"


def bots(ladder: str | None = None) -> QuerySet[User]:
    here = presence.user_ids(_ladder(ladder) if ladder else INVITATIONS, within=LASTS_SECONDS)
    return User.objects.filter(pk__in=tokens.bots_that_may_play().filter(pk__in=here))
