"""Boink's hints and remarks, in words."""

from collections.abc import Sequence

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext, ngettext, pgettext
from django.utils.translation import gettext_lazy as _

from games.boink.bots.mistakes import Merit, Mistake
from games.boink.bots.reasons import Why
from games.boink.ui.reasons import SENTENCES
from games.engine.cards import Card
from games.engine.coach import Reason, Remark
from games.engine.moves import Move
from games.screens import cards

_TITLES: dict[str, object] = {
    Mistake.MISSED_TRICK: _("Missed trick"),
    Mistake.MISSED_BOINK: _("Missed Boink"),
    Mistake.NEEDLESS_BOINK: _("Needless Boink"),
    Mistake.RISKY_BOINK: _("Risky Boink"),
    Mistake.EARLY_BOINK: _("Token spent too soon"),
    Mistake.EXPOSED_CARD: _("Exposed card"),
    Mistake.WEAK_LEAD: _("Poor lead"),
    Mistake.WASTED_CARD: _("Wasted card"),
    Mistake.WRONG_CARD: _("Wrong card"),
    Merit.GOOD_LEAD: _("Good lead"),
    Merit.GOOD_BOINK: _("Good Boink"),
    Merit.OVERTAKE: _("Good overtake"),
    Merit.WELL_TAKEN: _("Well taken"),
    Merit.HELD_BACK: _("Well held back"),
}


def instruction(move: Move | None, names: Sequence[str], card: Card | None = None) -> str:
    assert move
    assert move.card
    words = gettext("Boink with %(card)s") if move.do == "boink" else gettext("Play %(card)s")
    return words % {"card": cards.the_name(move.card)}


def title(kind: str) -> str:
    return str(_TITLES[kind])


def sentence(reason: Reason, names: Sequence[str]) -> str:
    named = {"card": reason.card, "other": reason.other}
    return SENTENCES[Why(reason.kind)] % {
        key: cards.the_name(card) for key, card in named.items() if card
    }


def cards_concerned(remark: Remark, seat: int) -> list[str]:
    return [f"card-{move.card}" for move in (remark.played, remark.better) if move]


def heading(title: str, cost: float) -> str:
    if cost == int(cost):
        words = ngettext(
            "%(title)s · about %(cost)s trick", "%(title)s · about %(cost)s tricks", int(cost)
        )
    elif cost < 2:  # Plural rules cover whole numbers only, and in French this is singular.
        words = pgettext("with a fraction, under two", "%(title)s · about %(cost)s tricks")
    else:
        words = pgettext("with a fraction", "%(title)s · about %(cost)s tricks")
    return words % {"title": title, "cost": floatformat(cost)}


def method() -> str:
    return gettext(
        "Each turn on which you had a choice gets a mark, and your accuracy is their average. A "
        "sound one gets 100. A mistake gets less, the more chance of winning and the more tricks "
        "it lost."
    )
