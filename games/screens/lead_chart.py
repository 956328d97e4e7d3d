"""The shapes of a chart of the lead. Positions are percentages of its width and height."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from games.engine.lead import Lead, RoundLead, Totals, leader

MOST_POINTS = 200  # On a line, however long the match.
TOP, BOTTOM = 8, 82  # The band that names the leader lies below.
PIN_GAP = 7.5


class Chart(Struct, frozen=True):
    lines: list[tuple[int, str]]  # A seat and its points, the one to draw on top last.
    bands: list[tuple[int, float, float]]  # The leader's seat, from where, and for how far.
    deals: list[float]  # Where each round after the first begins.


def chart(lead: Lead, rounds: slice, on_top: int | None) -> Chart:
    """Some rounds, at the scale of the whole match, so that neighbouring charts join up."""
    shown = lead.rounds[rounds]
    totals = [each for played in shown for each in played.totals]
    if len(totals) == 1:  # It ended at the deal, and a line needs two ends.
        totals *= 2
    last = len(totals) - 1
    count = min(last, MOST_POINTS)
    moves = [round(n * last / count) for n in range(count + 1)]
    samples = [(x_percent(move, last), totals[move]) for move in moves]

    everything = {each for played in lead.rounds for each in played.totals}
    heights = [height for each in everything for height in _heights(lead, each)]
    low, high = min(*heights, -1), max(*heights, 1)
    lines = []
    for seat in sorted(range(len(totals[0])), key=lambda seat: seat == on_top):
        points = []
        for height, group in groupby(samples, key=lambda each: _heights(lead, each[1])[seat]):
            level, y = list(group), BOTTOM - (BOTTOM - TOP) * (height - low) / (high - low)
            points += [f"{x:g},{y:.1f}" for x in sorted({level[0][0], level[-1][0]})]
        lines.append((seat, " ".join(points)))
    deals = [x_percent(moves_before(shown, index), last) for index in range(1, len(shown))]
    return Chart(lines, _bands(lead, samples), deals)


def x_percent(move: int, last: int) -> float:
    return round(100 * move / last, 2) if last else 100


def moves_before(rounds: Sequence[RoundLead], index: int) -> int:
    return sum(len(played.totals) for played in rounds[:index])


def spread_out(places: Sequence[float]) -> list[float]:
    """Where to put the pins for these places, in order, so that none covers another."""
    pins: list[float] = []
    for index, place in enumerate(places):
        latest = 100 - PIN_GAP * (len(places) - 1 - index)
        pins.append(round(min(max(place, pins[-1] + PIN_GAP if pins else 0), latest), 2))
    return pins


def _heights(lead: Lead, totals: Totals) -> list[float]:
    """How far each seat is ahead of the table's average. Bare totals would only ever climb."""
    average, sign = sum(totals) / len(totals), -1 if lead.game.lowest_wins else 1
    return [sign * (total - average) for total in totals]


def _bands(lead: Lead, samples: Sequence[tuple[float, Totals]]) -> list[tuple[int, float, float]]:
    leaders = groupby(samples, key=lambda each: leader(lead.game, each[1])[0])
    starts = [(seat, next(group)[0]) for seat, group in leaders]
    ends = [start for _, start in starts[1:]] + [100]
    return [
        (seat, start, round(end - start, 2))
        for (seat, start), end in zip(starts, ends, strict=True)
        if seat is not None
    ]
