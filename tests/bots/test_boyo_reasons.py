"""Each kind of BOYO reason is checked against the position, by the rules and not by the coach."""

from collections import Counter
from itertools import islice, permutations
from random import Random

import pytest

from games.boyo import replay, rules
from games.boyo.bots.notes import Notes
from games.boyo.bots.reasons import Reasons, Why
from games.boyo.state import TAPS, Phase
from games.boyo.ui import advice
from games.engine.arena import play_round, seat_bots
from games.engine.history import History
from games.engine.moves import Move
from tests.bots.rounds import BOYO, deal, traits
from tests.support.sweeps import house_rules, sweep

NAMES = ["Al", "Jo", "Bo", "Cy"]
SAMPLE = 14
KEEPS = ("take", "swap")


class Position:
    """Seat 0's. Only the likely points of an unseen card are taken from the coach's notes."""

    def __init__(self, state, events, notes, totals):
        self.state, self.totals, self.points = state, totals, state.rules.points
        self.view = view = replay.knew(state, 0, events)
        self.seen, self.card, self.mine = view.faces, view.drawn or view.discard, view.places(0)
        self.notes, self.pool = notes, notes.pool(view)
        self.legal = rules.legal_moves(state, 0)

    def worth(self, seat, spot):
        card = self.seen.get((seat, spot))
        return self.points(card) if card else self.notes.expected((seat, spot), self.pool)

    def total(self, seat):
        return round(sum(self.worth(*place) for place in self.view.places(seat)))

    def best(self):
        return min(map(self.total, range(1, len(self.totals))))

    def deck(self):
        return round(
            sum(self.notes.grading.points[g] for g in self.pool.elements()) / self.pool.total()
        )

    def after(self, move):
        return rules.apply(self.state, move).state

    def taps_after(self, move, seat, spot):
        """Whether that card is then a right tap, and one worth making."""
        state, tap = self.after(move), Move("tap", seat, spot)
        is_right = tap in rules.legal_moves(state, seat) and rules.apply(state, tap).event.discarded
        return is_right and self.points(self.seen[seat, spot]) > 0

    def is_right(self, tap):
        return rules.apply(self.state, tap).event.is_right_tap

    def may(self, do):
        return any(move.do == do for move in self.legal)


def trade(p, r):
    return round(p.worth(0, r.spot)) - round(p.worth(r.rival, r.rival_spot))


def has_totals(p, r):
    return (r.estimate, r.rival_estimate) == (p.total(0), p.best())


def is_of(move, r):
    return (move.spot, move.rival, move.rival_spot) == (r.spot, r.rival, r.rival_spot)


# Each is given the position, the move that the reason speaks for, and the reason.
FOR = {
    Why.FREE_LOOK: lambda p, m, r: m.do == "peek",
    Why.LOOKS_USED: lambda p, m, r: sum(seat == 0 for seat, _ in p.state.peeked) == 2,
    Why.MATCH: lambda p, m, r: is_of(m, r) and p.is_right(m) and p.points(r.held) > 0,
    Why.RIVAL_MATCH: lambda p, m, r: is_of(m, r) and r.rival_card and p.is_right(m),
    Why.DECK_IS_LOWER: lambda p, m, r: (
        m.do == "draw" and r.estimate == p.deck() < p.points(p.state.discards[-1])
    ),
    Why.NOTHING_HIGHER: lambda p, m, r: all(
        p.points(p.seen[place]) <= p.points(p.card) for place in p.mine
    ),
    Why.NOTHING_LIKELY_HIGHER: lambda p, m, r: all(
        p.worth(*place) <= p.points(p.card) for place in p.mine
    ),
    Why.LOWER_CARD: lambda p, m, r: (
        is_of(m, r) and r.held and p.after(m).points()[0] < p.state.points()[0]
    ),
    Why.LIKELY_LOWER: lambda p, m, r: (
        is_of(m, r) and not r.held and p.points(p.card) < r.estimate == round(p.worth(0, m.spot))
    ),
    Why.KNOWN_CARD: lambda p, m, r: (
        is_of(m, r) and m.do in KEEPS and not r.held and p.state.caller is None
    ),
    Why.THROW_FOR_TAP: lambda p, m, r: (
        is_of(m, r) and r.other_spot != m.spot and r.held and p.taps_after(m, 0, r.other_spot)
    ),
    Why.DISCARD_FOR_TAP: lambda p, m, r: m.do == "discard" and p.taps_after(m, 0, r.spot),
    Why.FORCED_DISCARD: lambda p, m, r: p.view.drawn and not p.may("swap"),
    Why.OWN_PEEK: lambda p, m, r: is_of(m, r) and m.do == "peek_own" and not r.held,
    Why.RIVAL_PEEK: lambda p, m, r: is_of(m, r) and not r.rival_card and p.state.caller is None,
    Why.STEAL: lambda p, m, r: is_of(m, r) and r.rival_card and trade(p, r) > 0,
    Why.LIKELY_STEAL: lambda p, m, r: (
        is_of(m, r) and trade(p, r) > 0 and r.estimate == round(p.worth(r.rival, r.rival_spot))
    ),
    Why.AHEAD: lambda p, m, r: m.do == "call" and has_totals(p, r) and p.total(0) < p.best(),
    Why.LOW_HAND: lambda p, m, r: m.do == "call" and r.estimate == p.total(0) <= 10,
    Why.NOTHING_LEFT: lambda p, m, r: {move.do for move in p.legal} <= {"end_turn", *TAPS},
}
# Each is given the position and the reason, which is against calling.
AGAINST_A_CALL = {
    Why.TRAILING: lambda p, r: (
        0 < r.count == p.totals[0] - min(p.totals)
        and any(t + p.total(seat) < p.totals[0] + p.total(0) for seat, t in enumerate(p.totals))
    ),
    Why.NO_SAFE_LEAD: lambda p, r: has_totals(p, r) and p.best() - p.total(0) < 7,
    Why.HIGH_HAND: lambda p, r: r.estimate == p.total(0) > 5,
    Why.TURN_FIRST: lambda p, r: p.state.phase is Phase.START and p.may("draw"),
}
# Each is given the position, the move played, the better one, and the reason.
AGAINST = {
    Why.UNSEEN_TAP: lambda p, m, b, r: is_of(m, r) and m.do == "tap" and not r.held,
    Why.NO_MATCH: lambda p, m, b, r: is_of(m, r) and r.held and not p.is_right(m),
    Why.BELOW_ZERO: lambda p, m, b, r: (
        is_of(m, r) and p.is_right(m) and p.after(m).points()[0] > p.state.points()[0]
    ),
    Why.UNSEEN_RIVAL_TAP: lambda p, m, b, r: is_of(m, r) and m.rival and not r.rival_card,
    Why.NO_RIVAL_MATCH: lambda p, m, b, r: is_of(m, r) and r.rival_card and not p.is_right(m),
    Why.LOWER_GIFT: lambda p, m, b, r: (
        p.is_right(m) and r.other_spot == b.spot and p.worth(0, b.spot) > p.worth(0, m.spot)
    ),
    Why.HIGHER_CARD: lambda p, m, b, r: (
        is_of(m, r) and r.held and p.after(m).points()[0] > p.state.points()[0]
    ),
    Why.LIKELY_HIGHER: lambda p, m, b, r: (
        is_of(m, r) and not r.held and p.points(p.card) > r.estimate == round(p.worth(0, m.spot))
    ),
    Why.HIGHER_ELSEWHERE: lambda p, m, b, r: (
        is_of(m, r) and r.other_spot == b.spot and p.points(r.other) > p.points(r.held)
    ),
    Why.BAD_TRADE: lambda p, m, b, r: is_of(m, r) and r.rival_card and trade(p, r) < 0,
    Why.LIKELY_BAD_TRADE: lambda p, m, b, r: (
        is_of(m, r) and trade(p, r) < 0 and r.estimate == round(p.worth(r.rival, r.rival_spot))
    ),
    Why.FEEDS_TAP: lambda p, m, b, r: (
        p.after(m).discards[-1] == r.card and p.taps_after(m, r.rival, r.rival_spot)
    ),
    Why.FEEDS_TAKE: lambda p, m, b, r: (
        p.after(m).discards[-1] == r.card
        and p.points(r.card) <= 3
        and Move("take", r.rival, p.state.occupied(r.rival)[0])
        in rules.legal_moves(rules.apply(p.after(m), Move("end_turn", 0)).state, r.rival)
    ),
}


def names_only_what_was_seen(p, r):
    return (
        r.held == p.seen.get((0, r.spot))
        and r.rival_card == p.seen.get((r.rival, r.rival_spot))
        and r.other in (None, p.seen.get((0, r.other_spot)))
        and r.card in (None, p.card, p.view.discard, *p.seen.values())
    )


def holds(position, played, better, reason):
    if reason.kind in AGAINST_A_CALL:
        is_about_one = played.do == "call" if played else better.do == "end_turn"
        return is_about_one and AGAINST_A_CALL[reason.kind](position, reason)
    if reason.kind in AGAINST:
        return AGAINST[reason.kind](position, played, better, reason)
    return FOR[reason.kind](position, better, reason)


def some(things, random):
    return random.sample(things, min(SAMPLE, len(things)))


def reasons_in(seed):
    """Yields a position, a move made or `None`, a better one or `None`, and the reason given."""
    random = Random(seed)
    options = house_rules(BOYO, random) if seed % 3 == 0 else {"tap_rivals": seed % 3 == 1}
    match = deal(BOYO, random.choice((2, 3, 4)), seed, rounds=2, **options)
    totals, opening = tuple(random.randrange(25) for _ in range(match.seats)), match.state
    history = History(match.options, 0, 1, [], BOYO.view(opening, 0), (totals,))
    notes, events = Notes(history.opening), []
    bots = seat_bots(
        match, [traits(BOYO, "regular", mistakes=0.3, boldness=0.2)] * match.seats, random
    )
    for after, step in islice(play_round(match, bots, random), 120):
        if match.state.turn in (0, None) or events[-1].discarded:
            position = Position(match.state, events, notes, totals)
            reasons = Reasons(history, notes, BOYO.view(match.state, 0))
            taps = [move for move in position.legal if move.do in TAPS]
            others = [move for move in position.legal if move.do not in TAPS]
            right = [tap for tap in taps if tap.rival and position.is_right(tap)]
            for move in some(others, random) + some(taps, random):
                yield position, None, move, reasons.why(move)
            pairs = [(tap, None) for tap in some(taps, random)] + list(permutations(right[:3], 2))
            choices = [move for move in others if move.do not in ("peek", "ready", "peek_rival")]
            # One of each kind as well, or the many blind swaps would crowd out the rest.
            kinds = {move.do: move for move in some(choices, random)}.values()
            pairs += [*permutations(kinds, 2), *some(list(permutations(choices, 2)), random)]
            for played, better in pairs:
                yield position, played, better, reasons.why_not(played, better)
        events.append(step.witnessed(0))
        notes.witness(events[-1])
        match = after


@pytest.mark.parametrize("rounds", sweep(30, 600))
def test_every_kind_of_reason_is_true_of_its_position(rounds):
    met = Counter()
    for seed in range(rounds):
        for position, played, better, reason in reasons_in(seed):
            if reason.kind:
                assert names_only_what_was_seen(position, reason), (seed, reason)
                assert holds(position, played, better, reason), (seed, played, better, reason)
                met[reason.kind] += 1
                if met[reason.kind] == 1:
                    assert "None" not in advice.sentence(reason, NAMES).replace("None of", "")
    assert set(Why) - set(met) == set()
