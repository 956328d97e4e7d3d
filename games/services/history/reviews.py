"""Reading the coach's stored reviews. `services/jobs.py` makes them."""

from collections.abc import Sequence
from typing import Any, Self

import msgspec
from msgspec import Struct

from games.engine.coach import Assessment, BaseRemark, Remark, accuracy


class ProseRemark(BaseRemark, frozen=True, kw_only=True):
    """A remark as release 0.1.0 stored it."""

    title: str
    better: str
    reason: str


class Findings(Struct, frozen=True):
    faults: list[Remark | ProseRemark]
    credits: list[Remark]
    accuracy: int | None

    @classmethod
    def of(cls, results: Sequence[Any]) -> Self:
        """From a review's results. One that was begun before an upgrade holds several sorts."""
        rounds = [msgspec.convert(each, Assessment) for each in results if isinstance(each, dict)]
        older = (stored for each in results if isinstance(each, list) for stored in each)
        return cls(
            faults=[*map(_read_remark, older), *(f for each in rounds for f in each.faults)],
            credits=[credit for each in rounds for credit in each.credits],
            accuracy=None if is_outdated(results) else accuracy(rounds),
        )


def is_outdated(results: Sequence[Any]) -> bool:
    """Earlier releases kept only a list of each round's faults."""
    return any(isinstance(each, list) for each in results)


def _read_remark(stored: dict[str, object]) -> Remark | ProseRemark:
    if "kind" in stored:
        return msgspec.convert(stored, Remark)
    return msgspec.convert(stored, ProseRemark)
