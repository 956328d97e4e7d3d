"""Tables without a database, set up from text."""

from games.catalog import GAMES
from games.engine.acts import Act
from games.engine.match import Match
from games.engine.moves import Move
from games.engine.table import Table
from tests.support.cast import moves


def dealt(game, seats, shuffle, timer=0, first=0, **options):
    rules = GAMES[game]
    match = Match(rules, rules.clean_options(options), seats, first)
    return Table(match, timer).play(Move(Act.DEAL), 0, shuffle=shuffle)


def after(table, text, at=None, auto=False):
    for move in moves(text):
        table = table.play(move, table.entry.at if at is None else at, auto=auto)
    return table
