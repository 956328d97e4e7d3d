"""The score of a match."""

Scores = tuple[tuple[int, ...], ...]  # One row for each round finished.


def totals_of(scores: Scores, seats: int) -> tuple[int, ...]:
    return tuple(map(sum, zip((0,) * seats, *scores, strict=True)))
