"""A seat's own cards as it knows them, and a heuristic cost of holding them."""

from collections.abc import Container, Mapping

from msgspec import Struct


class Hand(Struct, frozen=True):
    known: dict[int, int]  # Grades, by spot.
    unseen: dict[int, float]  # Expected points, by spot.

    def burden(self, weights: Mapping[int, float], curiosity: float, twins: float) -> float:
        """The weight of each known card, and `curiosity` on top for each unseen one.

        The second card of a rank goes when the first does, so `twins` of its weight is removed.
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

    def without(self, spots: Container[int]) -> "Hand":
        known = {spot: held for spot, held in self.known.items() if spot not in spots}
        return Hand(known, {spot: p for spot, p in self.unseen.items() if spot not in spots})

    def worst_spots(self) -> list[int]:
        """Its highest known card, and the unseen one that is likely highest."""
        return [max(cards, key=cards.__getitem__) for cards in (self.known, self.unseen) if cards]
