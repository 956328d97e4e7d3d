"""Counts each player's tries and successes at a game's feats, such as taps, for profiles."""

from collections import Counter
from typing import NamedTuple

from games.engine.table import Table


class Count(NamedTuple):
    seat: int
    feat: str
    tries: int
    successes: int


def own_counts(table: Table) -> list[Count]:
    """Count for the round that has just ended, ignoring moves by a stand-in or the timer."""
    played = [each for each in table.since(0) if each.step][::-1]
    events = [each.witnessed(None) for each in played]
    tries, successes = Counter[tuple[int, str]](), Counter[tuple[int, str]]()
    for index, feat, is_success in table.game.replay.attempts(events, table.match.scores[-1]):
        if not played[index].entry.auto:
            key = events[index].move.seat, feat
            tries[key] += 1
            successes[key] += is_success
    return [Count(*key, tries[key], successes[key]) for key in tries]
