"""The expert's playouts keep to the real rules: each step of one is also played on a real round."""

from random import Random

import pytest

from games.boyo import rules
from games.boyo.bots.grades import GRADE, grading_of
from games.boyo.bots.playout import Guess, Playout, Style
from games.boyo.state import Phase
from games.engine.moves import Move
from tests.bots.rounds import BOYO, deal
from tests.support.sweeps import house_rules, sweep


class Reshuffled(Exception):
    """From here a playout's stock is only a guess at the deck."""


class Refereed(Playout):
    """`rules.apply` raises at any step that is illegal."""

    def __init__(self, state, random):
        self.state, self.played, self.is_keeping = state, set(), False
        grading, hands = grading_of(state.rules), self.real_hands()
        seats = range(len(hands))
        guess = Guess(
            grading,
            known=[hand[::2] for hand in hands],
            unseen=[hand[1::2] for hand in hands],
            spied={hands[seat][1]: (seats[seat - 1], seat) for seat in seats},
            stock=[GRADE[card] for card in state.deck],
            styles=[Style(random.choice((6, 10.5)), random.randrange(2, 14)) for _ in seats],
        )
        super().__init__(guess, GRADE[state.discards[-1]], None)

    def real_hands(self):
        return [sorted(GRADE[card] for card in hand if card) for hand in self.state.hands]

    def play(self, do, seat=None, mine=None, rival=None, theirs=None):
        spots = self.spot(seat, mine), rival, self.spot(rival, theirs)
        step = rules.apply(self.state, Move(do, seat, *spots))
        assert not step.event.is_wrong_tap
        self.state = step.state
        self.played.add(do)

    def spot(self, seat, grade):
        if grade is None:
            return None
        return [card and GRADE[card] for card in self.state.hands[seat]].index(grade)

    def end_turn(self):
        if self.state.phase is Phase.PLACED:
            self.play("end_turn", self.state.turn)

    def draw(self, seat):
        if not self.state.deck:
            raise Reshuffled
        self.end_turn()
        self.play("draw", seat)
        super().draw(seat)

    def keep(self, seat, card):
        self.end_turn()
        self.is_keeping = True
        super().keep(seat, card)

    def throw(self, seat, card):
        if self.is_keeping:
            self.play("swap" if self.state.drawn else "take", seat, card)
        else:
            self.play("discard", seat)
        self.is_keeping = False
        super().throw(seat, card)
        assert self.top == GRADE[self.state.discards[-1]]
        hands = zip(self.known, self.unseen, strict=True)
        assert [sorted(known + unseen) for known, unseen in hands] == self.real_hands()
        # Nor does it forbid a tap that the rules allow.
        for tapper, known in enumerate(self.known):
            for grade in known if BOYO.view(self.state, tapper).may("tap") else ():
                card = self.state.hands[tapper][self.spot(tapper, grade)]
                assert card.rank != self.state.discards[-1].rank or self.rules.points(card) <= 0

    def tap(self, seat, card):
        self.play("tap", seat, card)
        super().tap(seat, card)

    def tap_rival(self, seat, rival, card, given):
        self.play("tap_rival", seat, given, rival, card)
        super().tap_rival(seat, rival, card, given)

    def peek_own(self, seat):
        self.play("peek_own", seat, self.unseen[seat][-1])
        super().peek_own(seat)

    def peek_rival(self, seat, rival, card):
        self.play("peek_rival", seat, None, rival, card)
        super().peek_rival(seat, rival, card)

    def blind_swap(self, seat, given, rival, taken):
        self.play("blind_swap", seat, given, rival, taken)
        super().blind_swap(seat, given, rival, taken)

    def call(self, seat):
        self.play("call", seat)
        super().call(seat)


@pytest.mark.parametrize("rounds", sweep(quick=150, long=10_000))
def test_a_playout_is_a_legal_round_with_the_real_scores(rounds):
    played, scored = set(), 0
    for seed in range(rounds):
        random = Random(seed)
        seats, options = random.choice(BOYO.seats), house_rules(BOYO, random)
        state = deal(BOYO, seats, seed, decks=random.randint(2, 4), **options).state
        for seat in range(seats):
            state = rules.apply(state, Move("ready", seat)).state
        playout = Refereed(state, random)
        try:
            scores = playout.finish(seats - 1)
        except Reshuffled:
            continue
        playout.end_turn()
        playout.play("reveal")
        assert scores == rules.scores(playout.state), options
        played, scored = played | playout.played, scored + 1
    assert played == rules.VERBS.keys() - {"peek", "ready"}
    assert scored > 0.9 * rounds
