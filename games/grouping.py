from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def grouped(rows: Iterable[T], by: str) -> defaultdict[object, list[T]]:
    """One query's rows by an attribute. Building a query costs far more than running it."""
    groups = defaultdict(list)
    for row in rows:
        groups[getattr(row, by)].append(row)
    return groups
