"""`python -m tests.bots.search_time` prints what the expert's searches cost, for docs/bots.md."""

import time
from random import Random
from statistics import fmean, median

from games.engine.arena import play_round, seat_bots
from tests.bots.rounds import BOINK, BOYO, deal


class Timed:
    def __init__(self, bot, times):
        self.bot, self.witness, self.times = bot, bot.witness, times

    def choose(self, view, random):
        searches, start = self.bot.needs_search(view), time.process_time()
        move = self.bot.choose(view, random)
        if searches:
            self.times.append(1000 * (time.process_time() - start))
        return move


if __name__ == "__main__":
    for game, rounds in ((BOYO, 120), (BOINK, 40)):
        times = []
        for number in range(rounds):
            dealt, random = deal(game, 4, f"2026:{number}"), Random(number)
            bots = seat_bots(dealt, ["expert", *["regular"] * 3], random)
            bots[0] = Timed(bots[0], times)
            list(play_round(dealt, bots, random))
        print(  # noqa: T201
            f"{game.name}: {len(times) / rounds:.0f} a round, median {median(times):.0f} ms, "
            f"mean {fmean(times):.0f} ms, longest {max(times):.0f} ms"
        )
