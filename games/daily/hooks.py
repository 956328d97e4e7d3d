from collections.abc import Collection

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.dates import calendar_day
from accounts.models import User
from games.daily.models import Attempt
from games.daily.services import attempts

bench_strains = {"daily": "games.daily.strain.CROWD"}
room_kind = attempts.ROOM_KIND
uncounted_plays = Q(match__attempt__counts=False)
kept_guests = Q(pk__in=Attempt.objects.scored().values("user"))  # They are on a day's board.


def match_labels(match_ids: Collection[int]) -> dict[int, str]:
    tries = Attempt.objects.filter(match__in=match_ids).values_list("match", "counts", "deal__day")
    return {
        pk: _("Daily deal") if counts else _("Practice of %(day)s") % {"day": calendar_day(day)}
        for pk, counts, day in tries
    }


def own_data(user: User) -> dict[str, object]:
    facts = "deal__day", "deal__game_key", "match__slug", "counts", "score"
    return {"daily_deals": list(user.attempts.order_by("pk").values(*facts))}
