"""Who led a recorded match after each move, and the few moves that are worth jumping to."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any

from msgspec import Struct

from games.engine.game import AnyGame
from games.engine.match import Match
from games.engine.moves import Step
from games.engine.outcome import Outcome
from games.engine.record import Record, outcome_of, steps

MOMENTS_A_ROUND = 5  # Apart from its end.
# On the scale of a `Highlight`. A lead weighs more the longer it is held.
BRIEF_LEAD, LASTING_LEAD, ROUND_END = 25, 85, 50

Totals = tuple[int, ...]


class KeyMoment(Struct, frozen=True):
    round: int
    move: int
    weight: float
    event: Any = None  # As it was witnessed. The end of a round has none.
    title: str = ""  # The game's own name for it.
    new_leader: int | None = None


class RoundLead(Struct, frozen=True):
    totals: tuple[Totals, ...]  # Of the whole match so far, after the deal and after each move.
    moments: tuple[KeyMoment, ...]
    is_scored: bool


class Lead(Struct, frozen=True):
    game: AnyGame
    rounds: tuple[RoundLead, ...]
    outcome: Outcome
    is_finished: bool
    is_estimate: bool  # Until each round is scored.


class Comeback(Struct, frozen=True):
    """The move after which the winner led to the end."""

    seat: int
    round: int
    move: int
    deficit: int  # The furthest that they were behind since they last led.


def leader(game: AnyGame, totals: Totals) -> tuple[int | None, int]:
    """The seat that is ahead, unless the top place is shared, and by how much."""
    best, second, *_ = sorted(totals, reverse=not game.lowest_wins)
    return None if best == second else totals.index(best), abs(best - second)


def comeback(lead: Lead) -> Comeback | None:
    """How the winner came from far behind, if they did, and by play and not by a deal."""
    winner, _margin = leader(lead.game, lead.rounds[-1].totals[-1])
    if winner is None or winner not in lead.outcome.winners:
        return None
    positions = [
        (index, move, totals)
        for index, played in enumerate(lead.rounds)
        for move, totals in enumerate(played.totals)
    ]
    by_leading = groupby(positions, key=lambda each: leader(lead.game, each[2])[0] == winner)
    *earlier, ahead = (list(spell) for _is_leading, spell in by_leading)
    index, move, _ = ahead[0]
    if move == 0:
        return None
    best = min if lead.game.lowest_wins else max
    deficit = max(abs(best(totals) - totals[winner]) for *_, totals in earlier[-1])
    return Comeback(winner, index, move, deficit) if deficit >= lead.game.replay.COMEBACK else None


def lead_of(record: Record, games: Mapping[str, AnyGame], witness: int | None) -> Lead:
    """Work out the lead from what the `witness` seat had seen, or from all cards if `None`."""
    rounds: list[RoundLead] = []
    ahead = None
    for _, group in groupby(steps(record, games), key=lambda each: len(each[0].shuffles)):
        played = list(group)
        end = played[-1][0]
        events = [step and _witnessed(step, witness) for _, step in played]
        totals = tuple(_totals([match for match, _ in played], events, witness))
        takeovers = {}
        for move, each in enumerate(totals):
            seat, _margin = leader(end.game, each)
            if seat is not None and seat != ahead:
                takeovers[move] = ahead = seat
        moments = _key_moments(end.game, len(rounds), events, takeovers)
        rounds.append(RoundLead(totals, moments, is_scored=not end.in_round))
    is_estimate = witness is not None and bool(end.game.replay.HOW_ESTIMATED)
    return Lead(end.game, tuple(rounds), outcome_of(record, end), end.finished, is_estimate)


def _witnessed(step: Step[Any, Any], witness: int | None) -> Any:
    return step.witnessed(step.event.move.seat if witness is None else witness)


def _totals(
    matches: Sequence[Match], events: Sequence[Any], witness: int | None
) -> Iterator[Totals]:
    views, before = matches[0].game.replay, matches[0].totals
    states = [match.state for match in matches]
    scores = (
        map(views.running_scores, states)
        if witness is None
        else views.estimated_scores(states, events)
    )
    # Most moves change no score, and those share one tuple.
    for row, repeats in groupby(scores):
        totals = tuple(map(sum, zip(before, row, strict=True)))
        yield from (totals for _ in repeats)


def _key_moments(
    game: AnyGame, index: int, events: Sequence[Any], takeovers: Mapping[int, int]
) -> tuple[KeyMoment, ...]:
    last = len(events) - 1
    held = {move: until - move for move, until in pairwise([*takeovers, last])}
    found = []
    for move in range(1, last):
        highlight = game.replay.highlight(events[move])
        title, weight = highlight or ("", 0.0)
        if move in takeovers:
            weight = max(weight, BRIEF_LEAD + (LASTING_LEAD - BRIEF_LEAD) * held[move] / last)
        if weight:
            found.append(KeyMoment(index, move, weight, events[move], title, takeovers.get(move)))
    return *weightiest(found, MOMENTS_A_ROUND), KeyMoment(index, last, ROUND_END)


def weightiest(moments: Sequence[KeyMoment], most: int) -> list[KeyMoment]:
    """The moments of highest weight, in the order of play. A tie goes to the later one."""
    kept = sorted(moments, key=lambda moment: moment.weight)[-most:]
    return sorted(kept, key=lambda moment: (moment.round, moment.move))
