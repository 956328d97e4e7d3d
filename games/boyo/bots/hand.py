"""A seat's own cards as it knows them, and how much of a burden they are."""

from collections.abc import Mapping

from msgspec import Struct

from games.boyo.bots.grades import TAPPED_ON


class Hand(Struct, frozen=True):
    known: dict[int, int]  # Grades, by spot.
    unseen: dict[int, float]  # Expected points, by spot.

    def burden(self, weights: Mapping[int, float], curiosity: float, twins: float) -> float:
        """The weight of each known card, and `curiosity` on top for each unseen one.

        The second card of a rank goes when the first does, so `twins` of its weight is let off.
        """
        grades = list(self.known.values())
        known = sum(weights[grade] for grade in grades)
        spare = known - sum(weights[grade] for grade in set(grades))
        return (
            known - twins * max(0, spare) + sum(self.unseen.values()) + curiosity * len(self.unseen)
        )

    def holding(self, spot: int, grade: int | None, expected: float = 0) -> "Hand":
        """With another card in this spot: a known one, or else one of the `expected` points."""
        known = {other: held for other, held in self.known.items() if other != spot}
        unseen = {other: points for other, points in self.unseen.items() if other != spot}
        if grade is None:
            return Hand(known, unseen | {spot: expected})
        return Hand(known | {spot: grade}, unseen)

    def after_keeping(self, spot: int, grade: int) -> "Hand":
        hand = self.holding(spot, grade)
        return hand.after_throwing(self.known[spot]) if spot in self.known else hand

    def after_throwing(self, grade: int) -> "Hand":
        """Once every card that matches this discard is tapped away."""
        known = {spot: held for spot, held in self.known.items() if held != TAPPED_ON[grade]}
        return Hand(known, self.unseen)
