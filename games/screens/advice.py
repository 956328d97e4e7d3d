"""The coach's remarks and the hints, in words. `names` are the players', by seat."""

from collections.abc import Sequence
from typing import Protocol

from django.utils.translation import gettext as _
from msgspec import Struct

from games.engine.coach import Remark
from games.engine.moves import Move
from games.screens import prose_remarks
from games.screens.boink import advice as boink
from games.screens.boyo import advice as boyo
from games.services.jobs import ProseRemark


class Wording(Protocol):
    """A game's own words."""

    def instruction(self, move: Move, names: Sequence[str]) -> str:
        """A move as advice: "Swap it into spot 2"."""

    def title(self, remark: Remark) -> str: ...

    def reason(self, remark: Remark, names: Sequence[str]) -> str: ...

    def better(self, remark: Remark, names: Sequence[str]) -> str:
        """What to have done, as an instruction."""

    def heading(self, title: str, cost: float) -> str:
        """A title with its cost, in the game's unit."""


_WORDINGS: dict[str, Wording] = {"boyo": boyo, "boink": boink}


class Advice(Struct, frozen=True, kw_only=True):
    """A remark as it is shown."""

    round: int  # From 0.
    position: int  # In the replay.
    title: str
    heading: str
    reason: str
    better: str


def word_remark(game_key: str, remark: Remark | ProseRemark, names: Sequence[str]) -> Advice:
    wording = _WORDINGS[game_key]
    if isinstance(remark, ProseRemark):
        title, reason = remark.title, prose_remarks.reason(remark)
        better = prose_remarks.better(remark, names)
    else:
        title, reason = wording.title(remark), wording.reason(remark, names)
        better = wording.better(remark, names)
    return Advice(
        round=remark.round,
        position=remark.position,
        title=title,
        heading=wording.heading(title, remark.cost),
        reason=reason,
        better=_("Better: %(instruction)s") % {"instruction": better},
    )


def word_hint(game_key: str, move: Move | None, names: Sequence[str]) -> str:
    if move is None:
        return _("Nothing to do just now.")
    instruction = _WORDINGS[game_key].instruction(move, names)
    return _("Hint: %(instruction)s") % {"instruction": instruction}
