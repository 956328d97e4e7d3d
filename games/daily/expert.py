"""The daily table, and the expert's match at it. This runs in a worker, so no Django here."""

from collections.abc import Iterator, Sequence
from typing import Any

from games.catalog import GAMES
from games.engine.acts import Act
from games.engine.bots import EXPERT, REGULAR, Bot
from games.engine.match import Match
from games.engine.moves import Move
from games.engine.options import Options
from games.engine.table import Table
from games.engine.table_bots import new_bot, seeded_random

SEAT = 0  # The player's.
RIVALS = (REGULAR, REGULAR, REGULAR)


def rounds(game_key: str, options: Options, first: int, seed: str) -> Iterator[Table]:
    """Yield the table at the end of each round. Its bots roll the same dice as at a person's."""
    game, levels = GAMES[game_key], (EXPERT, *RIVALS)
    table = Table(Match(game, options, len(levels), first), seed=seed)
    while not table.over:
        table = table.play(Move(Act.DEAL), 0, shuffle=table.planned_shuffle)
        bots = [new_bot(table, seat, game.levels[level])[0] for seat, level in enumerate(levels)]
        while table.match.in_round:
            table = table.play(_next_move(table, bots), 0)
            for seat, bot in enumerate(bots):
                bot.witness(table.witnessed(seat))
        yield table


def scores(game_key: str, options: Options, first: int, seed: str) -> list[int]:
    return [end.match.scores[-1][SEAT] for end in rounds(game_key, options, first, seed)]


def _next_move(table: Table, bots: Sequence[Bot[Any, Any]]) -> Move:
    table_rules, state = table.game.table_rules, table.match.state
    if forced := table_rules.forced_move(state):
        return forced
    # Seats out of turn are asked first, as a live table leaves them time to move.
    for seat in sorted(range(len(bots)), key=table.waiting_for.__contains__):
        if move := bots[seat].choose(table.view(seat), seeded_random(table, seat)):
            return move
    return table_rules.timeout_move(state)
