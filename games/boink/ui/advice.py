"""Boink's hints and remarks, in words."""

from collections.abc import Sequence

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext, ngettext, pgettext
from django.utils.translation import gettext_lazy as _

from games.boink.bots.merits import Merit
from games.boink.bots.mistakes import Mistake
from games.boink.ui import merits
from games.engine.coach import Remark
from games.engine.moves import Move
from games.screens import cards

_PLAY_AND_KEEP = _("It was better to play %(better)s, and keep %(played)s for a later trick.")
_BOINK_AND_KEEP = _(
    "It was better to Boink with %(better)s, and keep %(played)s for a later trick."
)

# A title and a reason for each.
_MISTAKES = {
    Mistake.MISSED_TRICK: (
        _("Missed trick"),
        _("You held %(better)s, which would have taken the trick."),
    ),
    Mistake.MISSED_LEAD: (
        _("Missed trick"),
        _("You held %(better)s, which would have put you ahead in the trick."),
    ),
    Mistake.MISSED_BOINK_FOR_TRICK: (
        _("Missed Boink"),
        _("You had a token, and a Boink with %(better)s would have taken the trick."),
    ),
    Mistake.MISSED_BOINK_FOR_LEAD: (
        _("Missed Boink"),
        _("You had a token, and a Boink with %(better)s would have put you ahead in the trick."),
    ),
    Mistake.NEEDLESS_BOINK: (
        _("Needless Boink"),
        _("You could have gone ahead with %(better)s, and kept your token."),
    ),
    Mistake.RISKY_BOINK: (
        _("Risky Boink"),
        _("A rival could still overtake your Boink with a higher card of the suit led."),
    ),
    Mistake.EARLY_BOINK: (
        _("Token spent too soon"),
        _("The token was likely to be worth more in a later trick."),
    ),
    Mistake.BEATABLE: (
        _("Exposed card"),
        _("A rival could still beat %(played)s, so it was worth keeping."),
    ),
    Mistake.BOINKABLE: (
        _("Exposed card"),
        _("A rival could still Boink %(played)s, so it was worth keeping."),
    ),
    Mistake.BEATABLE_WITH_SAFE_CARD: (
        _("Exposed card"),
        _("A rival could still beat %(played)s, but not %(better)s."),
    ),
    Mistake.BOINKABLE_WITH_SAFE_CARD: (
        _("Exposed card"),
        _("A rival could still Boink %(played)s, but not %(better)s."),
    ),
    Mistake.WEAK_LEAD: (
        _("Poor lead"),
        _("With the cards still out, %(better)s was a better lead than %(played)s."),
    ),
    Mistake.WASTED_CARD: (_("Wasted card"), _PLAY_AND_KEEP),
    Mistake.WRONG_CARD: (_("Wrong card"), _PLAY_AND_KEEP),
}


def instruction(move: Move, names: Sequence[str]) -> str:
    words = gettext("Boink with %(card)s") if move.do == "boink" else gettext("Play %(card)s")
    return words % {"card": _card_of(move)}


def title(remark: Remark) -> str:
    return str(_MISTAKES[Mistake(remark.kind)][0])


def reason(remark: Remark, names: Sequence[str]) -> str:
    assert remark.better
    kind = Mistake(remark.kind)
    words = str(_MISTAKES[kind][1])
    if kind in (Mistake.WASTED_CARD, Mistake.WRONG_CARD):
        words = str(_BOINK_AND_KEEP if remark.better.do == "boink" else _PLAY_AND_KEEP)
    return words % {"played": _card_of(remark.played), "better": _card_of(remark.better)}


def praise(remark: Remark) -> str:
    return str(merits.TITLES[Merit(remark.kind)])


def merit(remark: Remark, names: Sequence[str]) -> str:
    return merits.REASONS[Merit(remark.kind)] % {"better": _card_of(remark.better)}


def better(remark: Remark, names: Sequence[str]) -> str:
    assert remark.better
    return instruction(remark.better, names)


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
        "Each turn on which you had a choice gets a mark. A sound one gets 100. A mistake’s mark "
        "halves for every 0.3 tricks that it cost. Your accuracy is their average."
    )


def _card_of(move: Move | None) -> str:
    assert move
    assert move.card
    return cards.the_name(move.card)
