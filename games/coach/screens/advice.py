"""The coach's remarks and the hints, in words. `names` are the players', by seat."""

import re
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec import Struct

from games.engine.coach import Reason, Remark
from games.engine.moves import Move
from games.grouping import grouped
from games.screens.presenters import wording_of


class Advice(Struct, frozen=True, kw_only=True):
    """A remark as it is shown."""

    round: int  # From 0.
    move: int  # The replay's position at which the choice was open, where 0 is the deal.
    position: int  # The one that it is shown at.
    title: str
    heading: str
    reason: str  # Empty if the coach has none that is true.
    chance: float | None
    cost: float
    played: str = ""
    better: str = ""  # A credit has none.
    cards: tuple[str, ...] = ()  # The ids of those that it is about.


class Topic(Struct, frozen=True):
    """Remarks of one title, which are said once: by the weightiest, with links to the others."""

    remarks: list[Advice]  # Weightiest first.
    heading: str  # With their cost in all.

    @property
    def other_places(self) -> list[tuple[int, int]]:
        """The rounds and positions of the lesser remarks. One move can draw several."""
        return list(dict.fromkeys((each.round, each.position) for each in self.remarks))[1:]


def word_remark(game_key: str, remark: Remark, names: Sequence[str]) -> Advice:
    if prose := remark.prose:
        better = re.sub(r"seat (\d+)(?=’s)", lambda seat: names[int(seat[1]) - 1], prose.better)
    else:
        better = wording_of(game_key).instruction(remark.better, names, remark.card)
    return _advice(game_key, remark, names, _("Better: %(instruction)s") % {"instruction": better})


def word_credit(game_key: str, credit: Remark, names: Sequence[str]) -> Advice:
    return _advice(game_key, credit, names, better="")


def _advice(game_key: str, remark: Remark, names: Sequence[str], better: str) -> Advice:
    wording, prose, move = wording_of(game_key), remark.prose, remark.played or remark.better
    title, played = prose.title if prose else wording.title(remark.kind), ""
    if remark.played:
        instruction = wording.instruction(remark.played, names, remark.card)
        played = _("Your move: %(instruction)s") % {"instruction": instruction}
    return Advice(
        round=remark.round,
        move=remark.move,
        position=remark.move + 1 if prose else remark.move,  # Prose speaks of a move just made.
        title=title,
        heading=_heading(game_key, title, remark.chance, remark.cost, is_credit=not better),
        reason=prose.reason if prose else _sentence(game_key, remark.reason, names),
        chance=remark.chance,
        cost=remark.cost,
        played=played,
        better=better,
        cards=tuple(wording.cards_concerned(remark, move.seat or 0)) if move else (),
    )


def _sentence(game_key: str, reason: Reason, names: Sequence[str]) -> str:
    return wording_of(game_key).sentence(reason, names) if reason.kind else ""


def _heading(game_key: str, title: str, chance: float | None, cost: float, is_credit: bool) -> str:
    if chance is None:
        return wording_of(game_key).heading(title, cost)
    percent = round(100 * min(1, chance))
    if not percent:
        words = _("%(title)s · chance of winning hardly changed")
    elif is_credit:
        words = _("%(title)s · chance of winning +%(percent)d%%")
    else:
        words = _("%(title)s · chance of winning −%(percent)d%%")
    return words % {"title": title, "percent": percent}


def topics(game_key: str, remarks: Iterable[Advice], most: int) -> list[Topic]:
    """The few that add up to most, weightiest first."""
    ranked = sorted(remarks, key=lambda each: _weight([each]), reverse=True)
    found = []
    for group in sorted(grouped(ranked, "title").values(), key=_weight, reverse=True)[:most]:
        (chance, cost), first = _weight(group), group[0]
        known = None if first.chance is None else chance
        found.append(Topic(group, _heading(game_key, _times(group), known, cost, not first.better)))
    return found


def _weight(group: Sequence[Advice]) -> tuple[float, float]:
    """Points decide where the match was as good as over, and in an outdated review."""
    return sum(each.chance or 0 for each in group), round(sum(each.cost for each in group), 1)


def _times(group: Sequence[Advice]) -> str:
    words = ngettext("%(title)s, %(count)d time", "%(title)s, %(count)d times", len(group))
    return words % {"title": group[0].title, "count": len(group)} if group[1:] else group[0].title


def word_method(game_key: str) -> str:
    return wording_of(game_key).method()


def word_hint(game_key: str, move: Move | None, reason: Reason, names: Sequence[str]) -> str:
    if move is None:
        return _("Nothing to do just now.")
    words = _("Hint: %(instruction)s. %(reason)s") % {
        "instruction": wording_of(game_key).instruction(move, names),
        "reason": _sentence(game_key, reason, names),
    }
    return words.rstrip()
