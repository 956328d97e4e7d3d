from collections.abc import Collection

from django.utils.translation import gettext as _

from accounts.models import User
from games.climb.models import Challenge
from games.climb.services import challenges

room_kind = challenges.ROOM_KIND


def match_labels(match_ids: Collection[int]) -> dict[int, str]:
    """A list calls a match that was given up abandoned, and shows no place for it."""
    return {
        each.match_id: _("Challenge, counted as last")
        if each.was_given_up and each.gain is not None
        else _("Challenge")
        for each in Challenge.objects.filter(match__in=match_ids)
    }


def own_data(user: User) -> dict[str, object]:
    about = "game_key", "match__slug", "opponent_name", "opponent_rating", "settled_at"
    result = "is_excused", "place", "tied_with", "score", "rating_before", "rating_after"
    ratings = user.solo_ratings.values("game_key", "rating", "deviation", "challenges")
    return {
        "solo_ratings": list(ratings),
        "challenges": list(user.challenges.order_by("pk").values(*about, *result)),
    }
