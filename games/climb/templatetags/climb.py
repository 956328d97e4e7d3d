from django import template
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games.catalog import GAMES
from games.climb.services.progress import Progress, usual_game

register = template.Library()


@register.simple_tag
def usual_climb(user: User | AnonymousUser) -> Progress:
    known = user if isinstance(user, User) else None
    return Progress(usual_game(known), known)


@register.simple_tag
def climbs_of(user: User) -> list[Progress]:
    """One for each game in which they have a solo rating."""
    rated = set(user.solo_ratings.values_list("game_key", flat=True))
    return [Progress(game, user) for key, game in GAMES.items() if key in rated]
