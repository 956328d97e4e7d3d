"""`make measure-coach` prints how often the coach is right, for docs/bots.md.

It exits with status 1 if a figure misses its target. The same flags always give the same figures.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, pairwise
from math import ceil, inf, sqrt
from random import Random

import msgspec
from msgspec.structs import replace

from games.catalog import GAMES
from games.coach import accuracies
from games.engine.arena import SEATS, Z_95, play_round, seat_bots
from games.engine.bots import EXPERT, REGULAR
from games.engine.coach import Assessment
from games.engine.history import History, SeenMove
from games.engine.match import Match
from games.engine.shuffle import Shuffle
from tests.bots.blunders import BLUNDERS, misses_a_tap

LEAST_NAMED = 0.9
MOST_FAULTED = 0.02
PLANTING = 0.5  # The chance at each opportunity, so that blunders also come late in a round.


def new_match(game):
    return Match(game, game.clean_options({}), SEATS, first=0)


def history_of(dealt, played, seat):
    """`played` is the match and step after each move."""
    views = [dealt.game.view(match.state, seat) for match in (dealt, *(m for m, _ in played))]
    events = [step.witnessed(seat) for _, step in played]
    moves = [SeenMove(view, event, False) for view, event in zip(views, events, strict=False)]
    return History(dealt.options, seat, len(dealt.scores), moves, views[-1], dealt.scores)


class Blunderer:
    """Plays as its bot does, until it makes one blunder."""

    def __init__(self, bot, blunder):
        self.bot, self.witness, self.blunder = bot, bot.witness, blunder
        self.planted = None

    def choose(self, view, random):
        if self.planted is None and random.random() < PLANTING:
            self.planted = self.blunder(view, self.bot.notes)
        if self.planted is None:
            return self.bot.choose(view, random)
        return None if self.blunder is misses_a_tap else self.planted


def plant(dealt, seat, blunder, random):
    """The round up to the blunder's end, and its move, or `None` if this deal gave no chance."""
    bots = seat_bots(dealt, [REGULAR] * SEATS, random)
    bots[seat] = blunderer = Blunderer(bots[seat], blunder)
    played, before = [], dealt
    for match, step in play_round(dealt, bots, random):
        played.append((match, step))
        if (move := blunderer.planted) and blunder is misses_a_tap:
            is_covered = match.state.discards[-1].rank != before.state.discards[-1].rank
            if (seat, move.spot) in step.event.changed:
                return None
            if is_covered or not match.in_round:
                return history_of(dealt, played, seat), move
            if match.state.turn == seat:
                return None
        elif move:
            return history_of(dealt, played, seat), move
        before = match
    return None


def is_named(game_key, seed, number):
    """Plant the numbered blunder among regular bots, in any round of a default match."""
    game, kinds = GAMES[game_key], BLUNDERS[game_key]
    blunder, random = kinds[number % len(kinds)], Random(f"{seed}:{number}")
    match = new_match(game)
    for index in range(random.randrange(match.rounds)):
        dealt = match.deal(Shuffle(f"before:{seed}:{number}:{index}"))
        *_, (match, _) = play_round(dealt, seat_bots(dealt, [REGULAR] * SEATS, random), random)
    for attempt in count():
        dealt = match.deal(Shuffle(f"blunder:{seed}:{number}:{attempt}"))
        if found := plant(dealt, random.randrange(SEATS), blunder, random):
            break
    history, move = found
    # Each move is judged on its own, so leaving out the seat's earlier ones changes nothing.
    own = [at for at, seen in enumerate(history.moves) if seen.event.move.seat == history.seat]
    moves = [replace(seen, auto=at < own[-1]) for at, seen in enumerate(history.moves)]
    faults = Assessment.of(list(game.coach.review(replace(history, moves=moves), 0))).faults
    if blunder is misses_a_tap:
        return any(fault.better == move and fault.played is None for fault in faults)
    return any(fault.move == own[-1] for fault in faults)


def assess_match(game_key, traits, seed, number):
    """The assessments of every seat in every round, at a table of four such bots."""
    game, random, assessments = GAMES[game_key], Random(f"{seed}:{number}"), []
    match = new_match(game)
    while not match.finished:
        dealt = match.deal(Shuffle(f"accuracy:{seed}:{number}:{len(match.scores)}"))
        played = list(play_round(dealt, seat_bots(dealt, [traits] * SEATS, random), random))
        match = played[-1][0]
        for seat in range(SEATS):
            verdicts = game.coach.review(history_of(dealt, played, seat), 0)
            assessments.append(Assessment.of(list(verdicts)))
    return assessments


def ratio(matches, of):
    """A sum over the decisions, in %, and its 95% margin. Only whole matches are independent."""
    sums = [(sum(map(of, each)), sum(one.decisions for one in each)) for each in matches]
    decisions, size = sum(made for _, made in sums), len(sums)
    mean = sum(part for part, _ in sums) / decisions
    squares = sum((part - mean * made) ** 2 for part, made in sums)
    error = sqrt(squares * size / (size - 1)) / decisions if size > 1 else inf
    return 100 * mean, 100 * Z_95 * error


def say(line):
    print(line, flush=True)  # noqa: T201


def save(measured):
    """Keep it for reviews to compare with, and drop any figure for a bot that is not shipped."""
    figures = {(each.game, each.traits): each for each in (*accuracies.read(), measured)}
    shipped = ((key, each.traits) for key, game in GAMES.items() for each in game.roster.opponents)
    kept = (msgspec.json.encode(figures[bot]).decode() for bot in shipped if bot in figures)
    accuracies.FILE.write_text("[\n  " + ",\n  ".join(kept) + "\n]\n")


def measure_blunders(game, flags, each):
    named = list(each(partial(is_named, game.key, flags.seed), range(flags.rounds)))
    kinds = BLUNDERS[game.key]
    for index, kind in enumerate(kinds):
        own = named[index :: len(kinds)]
        say(f"{game.name}: {kind.__name__.replace('_', ' ')}: {sum(own)} of {len(own)} named")
    share = sum(named) / len(named)
    say(f"{game.name}: {sum(named)} of {len(named)} blunders named, or {share:.1%}")
    return share >= LEAST_NAMED


def measure_opponents(game, flags, each):
    matches = range(ceil(flags.rounds / SEATS / new_match(game).rounds))
    means, is_fair = [], True
    for opponent in game.roster.opponents:
        if flags.opponent and opponent.name not in flags.opponent:
            continue
        found = list(each(partial(assess_match, game.key, opponent.traits, flags.seed), matches))
        accuracy, margin = ratio(found, lambda one: one.marks)
        faulted, doubt = ratio(found, lambda one: len(one.faults))
        rounds = [one for match in found for one in match]
        faults = [fault for one in rounds for fault in one.faults]
        say(
            f"{game.name}: {opponent.name}, rated {game.roster.ratings[opponent.name]}: accuracy "
            f"{accuracy:.1f} ± {margin:.1f} in {len(rounds)} rounds; {len(faults)} of "
            f"{sum(one.decisions for one in rounds)} decisions faulted, or {faulted:.1f} ± "
            f"{doubt:.1f}%; {sum(bool(fault.reason.kind) for fault in faults)} with a reason"
        )
        means.append(accuracy)
        if flags.save:
            save(accuracies.Measured(game.key, opponent.traits, round(accuracy, 1), len(rounds)))
        is_fair &= opponent.traits != game.levels[EXPERT] or faulted < 100 * MOST_FAULTED
    return is_fair and all(lower < higher for lower, higher in pairwise(means))


PARTS = {"blunders": measure_blunders, "opponents": measure_opponents}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, action="append")
    parser.add_argument("--part", choices=PARTS, action="append")
    parser.add_argument("--opponent", action="append", help="a name, to measure only some")
    parser.add_argument("--rounds", type=int, default=240, help="for each figure")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--jobs", type=int, help="processes: one for each core, unless given")
    parser.add_argument("--save", action="store_true", help="keep the accuracies for reviews")
    flags = parser.parse_args()
    games = [GAMES[key] for key in flags.game or GAMES]
    names = {opponent.name for game in games for opponent in game.roster.opponents}
    if flags.rounds < 1 or not names.issuperset(flags.opponent or ()):
        parser.error(f"--rounds starts at 1, and the opponents are {', '.join(sorted(names))}.")
    with ProcessPoolExecutor(flags.jobs) as pool:
        met = [PARTS[part](game, flags, pool.map) for part in flags.part or PARTS for game in games]
    say("Every target that was measured is met." if all(met) else "A target is missed.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
