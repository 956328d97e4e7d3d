"""`python -m tests.bots.steps GAME DEALS [NAME...]` measures opponents' steps, for docs/bots.md."""

import sys
from itertools import pairwise

from games.catalog import GAMES
from games.engine.arena import contest

SEED = 2026


def main(key, deals, *names):
    game = GAMES[key]
    rules = {"rounds": game.default_rounds}
    for below, each in pairwise(game.roster.opponents):
        if each.name in names or not names:
            *_, result = contest(game, each.traits, below.traits, int(deals), SEED, options=rules)
            share = f"{100 * result.share:.1f} ± {100 * result.margin:.1f}"
            sys.stdout.write(f"{game.name} {each.name} against {below.name}: {share} ({deals})\n")
            sys.stdout.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
