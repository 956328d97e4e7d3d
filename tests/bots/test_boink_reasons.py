"""Each kind of Boink reason is checked against the position, by the rules and not by the coach."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest

from games.boink import rules
from games.boink.bots.notes import Notes
from games.boink.bots.reasons import Reasons, Why
from games.boink.trick import strength
from games.boink.ui import advice
from games.engine.cards import DECK
from games.engine.history import SeenMove
from tests.bots.rounds import BOINK, deal, random_play
from tests.support.sweeps import sweep

PAIRS = 12


def can_lose(state, seat):
    """Whether any way of finishing the trick, with the real hands, takes it from this seat."""
    trick = state.trick or state.last_trick
    if trick.winning.seat != seat or state.trick is None:
        return trick.winning.seat != seat
    # Moves that leave the seat ahead are all alike, so one of them is enough to go on with.
    after = [rules.apply(state, move).state for move in rules.legal_moves(state, state.turn)]
    is_passed = any((each.trick or each.last_trick).winning.seat != seat for each in after)
    return is_passed or can_lose(after[0], seat)


class Position:
    def __init__(self, state, moves):
        self.state, self.seat, self.trick = state, state.turn, state.trick
        self.hand, self.tokens = state.hands[self.seat], state.tokens[self.seat]
        self.legal = rules.legal_moves(state, self.seat)
        plays = [(seen.view.trick, seen.event.trick.plays[-1]) for seen in moves]
        self.unseen = set(DECK) - set(self.hand) - {play.card for _, play in plays}
        self.voids = {(p.seat, trick.suit) for trick, p in plays if trick and trick.shows_void(p)}
        done = {self.seat, *(play.seat for play in (self.trick.plays if self.trick else ()))}
        self.later = [seat for seat, hand in enumerate(state.hands) if hand and seat not in done]

    def after(self, move):
        return rules.apply(self.state, move)

    def ahead(self, move):
        return self.after(move).event.trick.winning.seat == self.seat

    def wins(self, move):
        return not can_lose(self.after(move).state, self.seat)

    def may_hold(self, seats):
        return {c for c in self.unseen if any((seat, c.suit) not in self.voids for seat in seats)}

    def higher(self, move):
        return set(filter(self.after(move).event.trick.is_raised_by, self.may_hold(self.later)))

    def boinks(self, move):
        suit = self.after(move).event.trick.suit
        may_outrank = move.do == "boink" and self.state.void_boink
        return {
            card
            for card in self.may_hold([seat for seat in self.later if self.state.tokens[seat]])
            if card.suit != suit
            and (card.rank == move.card.rank or (may_outrank and above(card, move.card)))
        }

    def is_open(self, move):
        return self.ahead(move) and bool(self.higher(move) or self.boinks(move))

    def ways_ahead(self):
        return {move.do for move in self.legal if self.ahead(move)}

    def playing(self, card):
        [move] = [move for move in self.legal if move.do == "play" and move.card == card]
        return move


def above(card, other):
    return strength(card) > strength(other)


# Each is given the position, the move that the reason speaks for, and the reason.
FOR = {
    Why.ONLY_MOVE: lambda p, m, r: p.legal == [m],
    Why.SURE_LEAD: lambda p, m, r: not p.trick and p.wins(m),
    Why.SURE_TRICK: lambda p, m, r: m.do == "play" and p.wins(m),
    Why.SURE_BOINK: lambda p, m, r: m.do == "boink" and p.wins(m),
    Why.TOP_CARD: lambda p, m, r: p.ahead(m) and not p.higher(m) and p.boinks(m),
    Why.OVERTAKE: lambda p, m, r: p.after(m).event.overtaken is not None,
    Why.ONE_HIGHER: lambda p, m, r: p.ahead(m) and p.higher(m) == {r.other},
    Why.GOES_AHEAD: lambda p, m, r: m.do == "play" and p.ahead(m),
    Why.SPARE_TOKEN: lambda p, m, r: m.do == "boink" and p.tokens >= len(p.hand),
    Why.ONLY_A_BOINK: lambda p, m, r: m.do == "boink" and p.ways_ahead() == {"boink"},
    Why.BOINK_AHEAD: lambda p, m, r: m.do == "boink" and p.ahead(m),
    Why.LOW_LEAD: lambda p, m, r: (
        not p.trick and sum(above(card, m.card) for card in p.hand) >= len(p.hand) / 2
    ),
    Why.LAST_OF_SUIT: lambda p, m, r: [c for c in p.hand if c.suit == m.card.suit] == [m.card],
    Why.SAVE_HIGH_CARD: lambda p, m, r: (
        not p.ahead(m) and above(r.other, m.card) and p.is_open(p.playing(r.other))
    ),
    Why.SAVE_TOKEN: lambda p, m, r: (
        m.do == "play"
        and p.ways_ahead() == {"boink"}
        and all(p.is_open(each) for each in p.legal if each.do == "boink")
    ),
    Why.LOWEST_CARD: lambda p, m, r: (
        not p.ways_ahead() and not any(above(m.card, each.card) for each in p.legal)
    ),
    Why.LOST_TRICK: lambda p, m, r: not p.ways_ahead(),
}
# Each is given the position, the move played, the better one, and the reason.
AGAINST = {
    Why.NEEDLESS_BOINK: lambda p, m, b, r: (
        (m.do, b.do, r.other) == ("boink", "play", b.card) and p.ahead(b)
    ),
    Why.RISKY_BOINK: lambda p, m, b, r: (m.do, b.do) == ("boink", "play") and p.higher(m),
    Why.ANSWERABLE_BOINK: lambda p, m, b, r: (m.do, b.do) == ("boink", "play") and p.boinks(m),
    Why.LAST_TOKEN: lambda p, m, b, r: (
        (m.do, b.do, p.tokens) == ("boink", "play", 1) and len(p.hand) > 1
    ),
    Why.BEATABLE: lambda p, m, b, r: r.other in p.higher(m) and above(m.card, b.card),
    Why.BOINKABLE: lambda p, m, b, r: p.boinks(m) and above(m.card, b.card),
    Why.BEATABLE_UNLIKE: lambda p, m, b, r: p.higher(m) and p.wins(b) and r.other == b.card,
    Why.BOINKABLE_UNLIKE: lambda p, m, b, r: p.boinks(m) and p.wins(b) and r.other == b.card,
    Why.OVERPAID: lambda p, m, b, r: (
        p.wins(m) and p.wins(b) and above(m.card, b.card) and r.other == b.card
    ),
    Why.CHEAPER_BOINK: lambda p, m, b, r: (
        (m.do, b.do, r.other) == ("play", "boink", b.card) and p.ahead(m) and above(m.card, b.card)
    ),
    Why.KEEPS_BOTH: lambda p, m, b, r: (
        (m.do, b.do, r.other) == ("boink", "play", b.card) and above(m.card, b.card)
    ),
    Why.FEWER_THREATS: lambda p, m, b, r: (
        p.ahead(b)
        and r.other == b.card
        and len(p.higher(b) | p.boinks(b)) < len(p.higher(m) | p.boinks(m))
    ),
    Why.THROWN_AWAY: lambda p, m, b, r: (
        not p.ahead(m) and above(m.card, b.card) and r.other == b.card
    ),
}


def reasons_in(seed):
    """Yields a position, a move made or `None`, a better one, and the reason given."""
    random = Random(seed)
    options = {"deal": random.choice(("all", "even")), "void_boink": random.random() < 0.7}
    match = deal(BOINK, random.choice((3, 4, 4, 6)), seed, **options)
    notes, moves = Notes(BOINK.view(match.state, 0), match.options), []
    for after, step in random_play(match, random):
        view = BOINK.view(match.state, match.state.turn)
        position, reasons = Position(match.state, moves), Reasons(notes.position(view), view, moves)
        for move in position.legal:
            yield position, None, move, reasons.why(move)
        pairs = list(permutations(position.legal, 2))
        for played, better in random.sample(pairs, min(PAIRS, len(pairs))):
            yield position, played, better, reasons.why_not(played, better)
        notes.witness(step.event)
        moves.append(SeenMove(view, step.event, False))
        match = after


@pytest.mark.parametrize("rounds", sweep(25, 500))
def test_every_kind_of_reason_is_true_of_its_position(rounds):
    met = Counter()
    for seed in range(rounds):
        for position, played, better, reason in reasons_in(seed):
            where = (seed, played, better, reason)
            if reason.kind in AGAINST:
                assert reason.card == played.card, where
                assert AGAINST[reason.kind](position, played, better, reason), where
            elif reason.kind:
                assert reason.card == better.card, where
                assert FOR[reason.kind](position, better, reason), where
            met[reason.kind] += 1
            if reason.kind and met[reason.kind] == 1:
                assert advice.sentence(reason, []).endswith(".")
    assert set(Why) - set(met) == set()
