"""Measures a bot's strength as its share of the wins against several copies of another."""

from collections.abc import Callable, Iterator, Sequence
from math import inf, sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any

from msgspec import Struct

from games.engine.bots import Bot, Traits
from games.engine.game import AnyGame
from games.engine.match import Match
from games.engine.moves import Move, Step
from games.engine.options import Options
from games.engine.shuffle import Shuffle

SEATS = 4
Z_95 = 1.96

# A name is a level's or a yardstick's. A function gives a seat's bot for a round just dealt.
Contestant = str | Traits | Callable[[Match, int], Bot[Any, Any]]


class WinShare(Struct, frozen=True):
    deals: int
    share: float  # Of the wins, from 0 to 1.
    margin: float  # Of the share, at 95%. Infinite until there are two deals.

    @classmethod
    def of(cls, shares: Sequence[float]) -> "WinShare":
        """Take one share for each deal, since the seatings of a deal are not independent."""
        deals = len(shares)
        margin = Z_95 * stdev(shares) / sqrt(deals) if deals > 1 else inf
        return cls(deals, fmean(shares), margin)


def contest(
    game: AnyGame,
    bot: Contestant,
    against: Contestant,
    deals: int,
    seed: int = 0,
    *,
    seats: int = SEATS,
    options: Options | None = None,
) -> Iterator[WinShare]:
    """Play each deal from every seat, and yield the bot's share so far after each deal.

    A deal is the cards of a whole match, which has one round unless `options` say otherwise.
    """
    start = Match(game, game.clean_options({"rounds": 1, **(options or {})}), seats, first=0)
    shares = []
    for deal in range(deals):
        wins = []
        for seat in range(seats):
            random = Random(f"{seed}:{deal}:{seat}")
            contestants = [bot if other == seat else against for other in range(seats)]
            match = play_match(start, contestants, f"arena:{seed}:{deal}", random)
            wins.append(win_share(match, seat))
        shares.append(fmean(wins))
        yield WinShare.of(shares)


def play_match(match: Match, contestants: Sequence[Contestant], seed: str, random: Random) -> Match:
    while not match.finished:
        played = len(match.scores)
        dealt = match.deal(Shuffle(f"{seed}:{played}" if played else seed))
        *_, (match, _) = play_round(dealt, seat_bots(dealt, contestants, random), random)
    return match


def win_share(match: Match, seat: int) -> float:
    return 1 / len(match.winners) if seat in match.winners else 0


def seat_bots(
    dealt: Match, contestants: Sequence[Contestant], random: Random
) -> list[Bot[Any, Any]]:
    game, bots = dealt.game, []
    for seat, contestant in enumerate(contestants):
        opening = game.view(dealt.state, seat)
        if callable(contestant):
            bots.append(contestant(dealt, seat))
        elif isinstance(contestant, str) and contestant in game.yardsticks:
            bots.append(game.yardsticks[contestant](opening))
        else:
            traits = game.levels[contestant] if isinstance(contestant, str) else contestant
            seed = random.getrandbits(64)
            bots.append(game.bot(opening, dealt.options, traits, seed, dealt.scores))
    return bots


def play_round(
    match: Match, bots: Sequence[Bot[Any, Any]], random: Random
) -> Iterator[tuple[Match, Step[Any, Any]]]:
    """Let bots finish the round, and give the match after each move."""
    while match.in_round:
        move = match.game.table_rules.forced_move(match.state) or _next_move(match, bots, random)
        match, step = match.play(move)
        for seat, bot in enumerate(bots):
            bot.witness(step.witnessed(seat))
        yield match, step


def _next_move(match: Match, bots: Sequence[Bot[Any, Any]], random: Random) -> Move:
    game, state = match.game, match.state
    waiting = game.rules.waiting_for(state)
    # Seats out of turn are asked first, so that nobody misses a chance for want of speed.
    for seat in sorted(range(match.seats), key=waiting.__contains__):
        if move := bots[seat].choose(game.view(state, seat), random):
            return move
    return game.rules.legal_moves(state, None)[0]
