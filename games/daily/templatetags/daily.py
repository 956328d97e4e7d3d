from django import template
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games.catalog import GAMES
from games.daily.services import days, standings

register = template.Library()


@register.inclusion_tag("daily/offer.html")
def daily_offer(user: User | AnonymousUser) -> dict[str, object]:
    """Render the home page's offer of the daily deal, with the games left and the streak."""
    if not isinstance(user, User):
        return {}
    tries = user.attempts.filter(deal__day=days.today(), match__ended_at__isnull=False)
    ended = set(tries.values_list("deal__game_key", flat=True))
    left = [game.name for key, game in GAMES.items() if key not in ended]
    return {"streak": standings.streak(user), "left": left, "is_done": not left}


@register.simple_tag
def daily_streak(user: User) -> int:
    return standings.streak(user)
