"""A card as one small number, which is what makes playouts fast.

Its grade is its points, except that a jack, queen and black king are 11, 12 and 13. So a higher
grade is never a better card, and two cards worth tapping match when their grades are equal.
"""

from statistics import fmean

from games.boyo.cards import PACK, points

RED_KING, PEEK_OWN, BLIND_SWAP, BLACK_KING = -2, 7, 10, 13

_COURT = {"J": 11, "Q": 12, "K": BLACK_KING}

GRADE = {
    card: _COURT.get(card.rank, points(card)) if points(card) > 0 else points(card) for card in PACK
}
POINTS = {grade: points(card) for card, grade in GRADE.items()}
# The grade worth tapping on each discard. No card is of grade 0: a joker is better kept.
TAPPED_ON = {grade: max(grade, 0) for grade in POINTS} | {RED_KING: BLACK_KING}

AVERAGE = fmean(points(card) for card in PACK)
