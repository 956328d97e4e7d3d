from django import template
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games.catalog import GAMES
from games.daily.services import days, standings

register = template.Library()


@register.inclusion_tag("daily/offer.html")
def daily_offer(user: User | AnonymousUser) -> dict[str, object]:
    """Render the home page's offer of the daily deal, with the user's streak."""
    if not isinstance(user, User):
        return {}
    tries = user.attempts.filter(deal__day=days.today())
    ended = tries.filter(match__ended_at__isnull=False).values("deal").distinct().count()
    return {"streak": standings.streak(user), "is_done": ended >= len(GAMES)}
