"""Creates a bot for a seat at a table, keeps it up to date, and seeds its randomness."""

from random import Random
from typing import Any

from games.engine.bots import Bot, Traits
from games.engine.table import Table


def new_bot(table: Table, seat: int, traits: Traits) -> tuple[Bot[Any, Any], int]:
    """A bot as it was at this round's deal, and the number of that entry."""
    *_, dealt = table.since(0)
    seed = seeded_random(dealt, seat).getrandbits(64)
    options, scores = dealt.match.options, dealt.match.scores
    return table.game.bot(dealt.view(seat), options, traits, seed, scores), dealt.number


def catch_up(bot: Bot[Any, Any], table: Table, seat: int, since: int) -> None:
    for moment in reversed(list(table.moments(seat, since))):
        bot.witness(moment.event)


def seeded_random(table: Table, seat: int) -> Random:
    """A generator seeded by public facts alone, so that every process plans the same move."""
    position = table.number
    if table.seed:  # Tables that share a seed must roll alike, whatever else is in their logs.
        position = sum(table.game.coach.is_play(each.event.move) for each in table.moments(None))
    return Random(f"{table.match.shuffles[-1].commitment}:{position}:{seat}")
