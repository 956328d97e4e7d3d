from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def grouped(rows: Iterable[T], by: str) -> defaultdict[object, list[T]]:
    """Group rows by an attribute, so that one query can serve several parents."""
    groups = defaultdict(list)
    for row in rows:
        groups[getattr(row, by)].append(row)
    return groups
