"""A card as one small number, which is what makes playouts fast.

Its grade is its rank, from 1 to 13, except that a joker is -1 and a red king -2. So under any rules
a higher grade is never a better card, and two cards worth tapping match if their grades are equal.
"""

from collections import Counter
from functools import cache
from statistics import fmean

from msgspec import Struct

from games.boyo.rule_set import RuleSet
from games.engine.cards import DECK, JOKER, RANKS

RED_KING = -2
NO_TAP = 0  # No card is of this grade.

GRADE = {
    card: RED_KING if card.rank == "K" and card.is_red else RANKS.index(card.rank) + 1
    for card in DECK
} | {JOKER: -1}


class Grading(Struct, frozen=True):
    """A rule set's cards, by grade."""

    rules: RuleSet
    pack: Counter[int]
    points: dict[int, int]
    powers: dict[int, tuple[str, ...]]
    tapped_on: dict[int, int]  # The grade worth tapping on each discard.
    average: float


@cache
def grading_of(rules: RuleSet) -> Grading:
    cards = {GRADE[card]: card for card in rules.pack}
    worth_tapping = {
        card.rank: grade
        for grade, card in cards.items()
        if rules.points(card) > 0 and rules.taps != "off"
    }
    return Grading(
        rules=rules,
        pack=Counter(GRADE[card] for card in rules.pack),
        points={grade: rules.points(card) for grade, card in cards.items()},
        powers={grade: rules.powers_of(card) for grade, card in cards.items()},
        tapped_on={grade: worth_tapping.get(card.rank, NO_TAP) for grade, card in cards.items()},
        average=fmean(map(rules.points, rules.pack)),
    )
