"""The coach's remarks and the hints, in words. `names` are the players', by seat."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec import Struct

from games.coach.services.reviews import ProseRemark
from games.engine.coach import Remark
from games.grouping import grouped
from games.screens.presenters import wording_of


class Advice(Struct, frozen=True, kw_only=True):
    """A remark as it is shown."""

    round: int  # From 0.
    position: int  # In the replay.
    title: str
    heading: str
    reason: str
    cost: float
    better: str = ""  # A credit has none.


class Topic(Struct, frozen=True):
    """Remarks of one title, which are said once: by the weightiest, with links to the others."""

    remarks: list[Advice]  # Weightiest first.
    heading: str  # With their cost in all.

    @property
    def other_places(self) -> list[tuple[int, int]]:
        """The rounds and positions of the lesser remarks. One move can draw several."""
        return list(dict.fromkeys((each.round, each.position) for each in self.remarks))[1:]


def word_remark(game_key: str, remark: Remark | ProseRemark, names: Sequence[str]) -> Advice:
    wording = wording_of(game_key)
    if isinstance(remark, ProseRemark):
        title, reason, better = remark.title, remark.reason, remark.better_among(names)
    else:
        title, reason = wording.title(remark), wording.reason(remark, names)
        better = wording.better(remark, names)
    return Advice(
        round=remark.round,
        position=remark.position,
        title=title,
        heading=wording.heading(title, remark.cost),
        reason=reason,
        cost=remark.cost,
        better=_("Better: %(instruction)s") % {"instruction": better},
    )


def word_credit(game_key: str, credit: Remark, names: Sequence[str]) -> Advice:
    wording = wording_of(game_key)
    return Advice(
        round=credit.round,
        position=credit.position,
        title=wording.praise(credit),
        heading=wording.heading(wording.praise(credit), credit.cost),
        reason=wording.merit(credit, names),
        cost=credit.cost,
    )


def topics(game_key: str, remarks: Iterable[Advice], most: int) -> list[Topic]:
    """The few that add up to most, weightiest first."""
    groups = grouped(sorted(remarks, key=lambda each: -each.cost), "title").values()
    totals = [(round(sum(each.cost for each in group), 1), group) for group in groups]
    return [
        Topic(group, wording_of(game_key).heading(_times(group), total))
        for total, group in sorted(totals, key=lambda pair: -pair[0])[:most]
    ]


def _times(group: Sequence[Advice]) -> str:
    words = ngettext("%(title)s, %(count)d time", "%(title)s, %(count)d times", len(group))
    return words % {"title": group[0].title, "count": len(group)} if group[1:] else group[0].title


def word_method(game_key: str) -> str:
    return wording_of(game_key).method()


def word_hint(game_key: str, hint: Remark | None, names: Sequence[str]) -> str:
    if hint is None or hint.better is None:
        return _("Nothing to do just now.")
    wording = wording_of(game_key)
    return _("Hint: %(instruction)s. %(reason)s") % {
        "instruction": wording.instruction(hint.better, names),
        "reason": wording.merit(hint, names),
    }
