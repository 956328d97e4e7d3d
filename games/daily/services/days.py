"""Which day it is, and its deals. A day is the player's own, by the active time zone."""

from datetime import date, datetime, time, timedelta, timezone

from django.utils.timezone import localdate, make_aware

from games import clock
from games.daily.expert import RIVALS
from games.daily.models import Deal
from games.engine.game import AnyGame
from games.matches.services import log
from games.rooms.services import starting

DAY = timedelta(days=1)
LAST_ZONE = timezone(timedelta(hours=-12))  # No clocks are further behind.
ROUNDS = 3
EARLIER_DAYS = 30  # On offer even if nobody played them at the time.


def today() -> date:
    return localdate(clock.now_datetime())


def start_of(day: date) -> datetime:
    # By way of a timestamp, which mends a midnight that the clocks skip.
    return clock.as_datetime(make_aware(datetime.combine(day, time())).timestamp())


def end_of(day: date) -> datetime:
    return start_of(day + DAY)


def end_everywhere(day: date) -> datetime:
    return datetime.combine(day + DAY, time(), LAST_ZONE)


def is_on_offer(game: AnyGame, day: date) -> bool:
    """Say whether a day has a page. Tomorrow has one once someone further east has played it."""
    return 0 <= (today() - day).days <= EARLIER_DAYS or find(game, day) is not None


def find(game: AnyGame, day: date) -> Deal | None:
    return Deal.objects.filter(day=day, game_key=game.key).first()


def find_or_deal(game: AnyGame, day: date) -> Deal:
    """Get or create a day's deal. If two processes race, the unique constraint keeps one."""
    drawn = {
        "seed": log.fresh_shuffle().seed,
        "options": game.clean_options({"rounds": ROUNDS}),
        "first": starting.choose_first(1 + len(RIVALS)),
        "secret_until": end_everywhere(day),
    }
    return Deal.objects.get_or_create(drawn, day=day, game_key=game.key)[0]
