"""`python -m tests.bots.trial_error GAME [NAME...]` gives opponents a trial, for docs/bots.md."""

import sys
from statistics import fmean

from games.bots.workers import nearest_rival, try_deal
from games.catalog import GAMES
from games.engine.opponents import lead

DEALS = 100  # As in a trial.


def main(key, *names):
    roster, rounds = GAMES[key].roster, GAMES[key].default_rounds
    for each in map(roster.named, names or roster.ratings):
        rival = nearest_rival(key, each.traits, rounds)
        share = fmean(try_deal(key, each.traits, rounds, rival, deal) for deal in range(DEALS))
        error = roster.ratings[rival] + lead(share) - roster.ratings[each.name]
        sys.stdout.write(f"{each.name} against {rival}: {share:.1%}, off by {error:+.0f}\n")
        sys.stdout.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
