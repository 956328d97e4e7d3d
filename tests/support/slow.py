"""Slow tables, and the passing of days, for tests that have no `site`."""

from games import clock
from games.engine.pace import DAY
from games.matches.services import log
from games.models import Match
from games.slow.services import outages, tending
from tests.support.cast import table


def tend():
    """What the sweep has a task do."""
    outages.pulse.beat()
    tending.tend_due.call()


def slow_table(game, *people, timer=DAY, **settings):
    """A room whose slow match has started, and waits for a person."""
    room = table(game, *people, timer=timer, **settings)
    tend()
    return room


def wait(seconds):
    """With the site running."""
    tend()
    clock.get_clock().advance(seconds)
    tend()


def restart(down_for=5):
    """No process runs for this long, and then a new one does."""
    outages.pulse.beat()
    clock.get_clock().advance(down_for)
    outages.pulse = outages.Pulse()
    tend()


def now(room):
    return log.load(Match.objects.get(pk=room.match_id))


def own_move(current, random):
    """Any move of the seat on turn, with few calls and few taps."""
    legal = current.legal_moves(current.waiting_for[0])
    rare = {"call": 0.15, "tap": 0.03}
    return random.choice([each for each in legal if random.random() < rare.get(each.do, 1)])


def take_turn(room, random):
    """The player on turn plays until the table waits for someone else, or for their next turn."""
    current = now(room)
    period = current.period
    while current.period == period and not current.over:
        log.append(room.match, own_move(current, random))
        tend()
        current = now(room)
    return current
