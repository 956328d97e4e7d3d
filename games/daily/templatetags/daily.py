from collections.abc import Iterable, Mapping

from django import template
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games.catalog import GAMES
from games.daily.models import Attempt
from games.daily.services import days, standings
from games.models import Player

register = template.Library()


@register.inclusion_tag("daily/offer.html")
def daily_offer(user: User | AnonymousUser) -> dict[str, object]:
    """For the home page."""
    if not isinstance(user, User):
        return {}
    tries = user.attempts.filter(deal__day=days.today())
    ended = tries.filter(match__ended_at__isnull=False).values("deal").distinct().count()
    return {"streak": standings.streak(user), "is_done": ended >= len(GAMES)}


@register.simple_tag
def daily_attempts(plays: Iterable[Player]) -> dict[int, Attempt]:
    """By match, so that a list of matches needs one query for its `daily_tag`s."""
    found = Attempt.objects.filter(match__in=[play.match_id for play in plays])
    return {each.match_id: each for each in found.select_related("deal")}


@register.inclusion_tag("daily/tag.html")
def daily_tag(play: Player, attempts: Mapping[int, Attempt]) -> dict[str, object]:
    return {"attempt": attempts.get(play.match_id)}
