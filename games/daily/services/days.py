"""Which day it is, and its deals. A day turns at midnight UTC."""

from datetime import UTC, date, datetime, time, timedelta

from games import clock
from games.daily.expert import RIVALS
from games.daily.models import Deal
from games.engine.game import AnyGame
from games.services.play import log, matches

DAY = timedelta(days=1)
ROUNDS = 3
EARLIER_DAYS = 30  # On offer even if nobody played them at the time.


def today() -> date:
    return clock.now_datetime().date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + DAY, time(), UTC)


def is_on_offer(game: AnyGame, day: date) -> bool:
    return 0 <= (today() - day).days <= EARLIER_DAYS or find(game, day) is not None


def find(game: AnyGame, day: date) -> Deal | None:
    return Deal.objects.filter(day=day, game_key=game.key).first()


def find_or_deal(game: AnyGame, day: date) -> Deal:
    """Of two processes that deal at once, one loses to the constraint and reads the other's."""
    drawn = {
        "seed": log.fresh_shuffle().seed,
        "options": game.clean_options({"rounds": ROUNDS}),
        "first": matches.choose_first(1 + len(RIVALS)),
    }
    return Deal.objects.get_or_create(drawn, day=day, game_key=game.key)[0]
