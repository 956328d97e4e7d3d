"""BOYO's hints and remarks, in words."""

from collections.abc import Sequence

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext, ngettext, pgettext
from django.utils.translation import gettext_lazy as _

from games.boyo.bots.merits import Merit
from games.boyo.bots.mistakes import Mistake
from games.boyo.ui import merits
from games.engine.cards import Card
from games.engine.coach import Remark
from games.engine.moves import Move
from games.language import signed
from games.screens import cards

_INSTRUCTIONS = {
    "peek": _("Peek at spot %(spot)d"),
    "ready": _("Press READY"),
    "draw": _("Draw a card"),
    "take": _("Take the discard into spot %(spot)d"),
    "swap": _("Swap it into spot %(spot)d"),
    "discard": _("Discard it"),
    "peek_own": _("Peek at your spot %(spot)d"),
    "peek_rival": _("Peek at %(rival)s’s spot %(rival_spot)d"),
    "blind_swap": _("Swap your spot %(spot)d with %(rival)s’s spot %(rival_spot)d"),
    "tap": _("Tap spot %(spot)d"),
    "tap_rival": _("Tap %(rival)s’s spot %(rival_spot)d, and give your spot %(spot)d"),
    "end_turn": _("End your turn"),
    "call": _("Call BOYO"),
}

_REPLACE = _("It was better to let %(card)s replace %(held)s in spot %(spot)d.")
_TRADE = _(
    "You could have traded %(held)s in spot %(spot)d for a card of %(rival)s’s that was "
    "probably worth about %(estimate)s."
)
_TRADE_FOR_SEEN = _(
    "You could have traded %(held)s in spot %(spot)d for %(rival_card)s that you knew "
    "%(rival)s had."
)

# A title and a reason for each.
_MISTAKES = {
    Mistake.UNUSED_PEEK: (
        _("Unused peek"),
        _("You pressed READY while you could still look at a card for nothing."),
    ),
    Mistake.MISSED_TAP: (
        _("Missed tap"),
        _(
            "You had seen %(held)s in spot %(spot)d, and could have tapped it. The chance ended "
            "with this move."
        ),
    ),
    Mistake.BLIND_TAP: (
        _("Blind tap"),
        _(
            "You had not seen the card in spot %(spot)d, and the risk of a penalty outweighed the"
            " chance of a match."
        ),
    ),
    Mistake.WRONG_TAP: (
        _("Wrong tap"),
        _("You had seen %(held)s in spot %(spot)d, and the discard was %(a_card)s."),
    ),
    Mistake.GOOD_CARD_TAPPED: (
        _("Good card tapped"),
        _("Your total was lower with %(held)s in spot %(spot)d than without it."),
    ),
    Mistake.EARLY_CALL: (
        _("Early call"),
        _(
            "From what you had seen, your total was about %(estimate)s, and you stood to gain by "
            "playing on."
        ),
    ),
    Mistake.CALL_BEFORE_TURN: (
        _("Early call"),
        _("You could have played your turn first, and still called at its end."),
    ),
    Mistake.LATE_CALL: (
        _("Late call"),
        _(
            "From what you had seen, your total was about %(estimate)s, and waiting gave your "
            "rivals time to lower theirs."
        ),
    ),
    Mistake.UNUSED_OWN_PEEK: (
        _("Unused power"),
        _("You could have looked at the unseen card in spot %(spot)d for nothing."),
    ),
    Mistake.NEEDLESS_BLIND_SWAP: (
        _("Poor blind swap"),
        _(
            "It was not worth trading %(held)s in spot %(spot)d for a card of %(rival)s’s that "
            "was probably worth about %(estimate)s."
        ),
    ),
    Mistake.POOR_TAKE: (
        _("Poor take"),
        _("A draw promised more than taking %(card)s in place of %(held)s in spot %(spot)d."),
    ),
    Mistake.MISSED_PAIR: (
        _("Missed pair"),
        _(
            "Discarding %(card)s would have let you tap %(held)s that you had seen in spot "
            "%(spot)d."
        ),
    ),
    Mistake.POOR_SWAP: (
        _("Poor swap"),
        _("It was not worth giving up %(held)s in spot %(spot)d to keep %(card)s."),
    ),
    Mistake.SWAP_OVER_PEEK: (
        _("Unused power"),
        _("A look at the unseen card in spot %(spot)d was worth more than keeping %(card)s."),
    ),
    Mistake.MISSED_RIVAL_TAP: (
        _("Missed tap"),
        _(
            "You had seen %(rival_card)s that %(rival)s had, and could have tapped it to be rid of "
            "%(held)s in spot %(spot)d. The chance ended with this move."
        ),
    ),
    Mistake.BLIND_RIVAL_TAP: (
        _("Blind tap"),
        _(
            "You had not seen that card of %(rival)s’s, and the risk of a penalty outweighed the "
            "chance of a match."
        ),
    ),
    Mistake.WRONG_RIVAL_TAP: (
        _("Wrong tap"),
        _("You had seen that %(rival)s’s card was %(rival_card)s, and the discard was %(a_card)s."),
    ),
    Mistake.POOR_GIFT: (
        _("Good card given away"),
        _("Your tap was right, but %(held)s in spot %(spot)d was too good to give to %(rival)s."),
    ),
    Mistake.UNUSED_BLIND_SWAP: (_("Unused power"), _TRADE),
    Mistake.WRONG_BLIND_SWAP: (_("Poor blind swap"), _TRADE),
    Mistake.MISSED_DISCARD: (_("Missed discard"), _REPLACE),
    Mistake.MISSED_SWAP: (_("Missed swap"), _REPLACE),
    Mistake.WRONG_SPOT: (_("Wrong spot"), _REPLACE),
}
_REASONS_WITH_RIVAL_CARD = {
    Mistake.UNUSED_BLIND_SWAP: _TRADE_FOR_SEEN,
    Mistake.WRONG_BLIND_SWAP: _TRADE_FOR_SEEN,
    Mistake.NEEDLESS_BLIND_SWAP: _(
        "It was not worth trading %(held)s in spot %(spot)d for %(rival_card)s that you knew "
        "%(rival)s had."
    ),
}


def instruction(move: Move, names: Sequence[str]) -> str:
    return _INSTRUCTIONS[move.do] % _places(move, names)


def title(remark: Remark) -> str:
    return str(_MISTAKES[Mistake(remark.kind)][0])


def reason(remark: Remark, names: Sequence[str]) -> str:
    kind = Mistake(remark.kind)
    words = _MISTAKES[kind][1]
    if remark.rival_card:
        words = _REASONS_WITH_RIVAL_CARD.get(kind, words)
    return words % _facts(remark, names)


def praise(remark: Remark) -> str:
    return str(merits.TITLES[Merit(remark.kind)])


def merit(remark: Remark, names: Sequence[str]) -> str:
    return merits.REASONS[Merit(remark.kind)] % _facts(remark, names)


def _facts(remark: Remark, names: Sequence[str]) -> dict[str, object]:
    return {
        **_places(remark, names),
        "card": _the_card(remark.card),
        "a_card": remark.card and cards.a_rank(remark.card),
        "held": _the_card(remark.held),
        "rival_card": _the_card(remark.rival_card),
        "estimate": signed(remark.estimate),
        "rival_estimate": signed(remark.rival_estimate),
    }


def better(remark: Remark, names: Sequence[str]) -> str:
    return instruction(remark.better, names) if remark.better else gettext("Don’t tap")


def heading(title: str, cost: float) -> str:
    if cost == int(cost):
        words = ngettext(
            "%(title)s · about %(cost)s point", "%(title)s · about %(cost)s points", int(cost)
        )
    elif cost < 2:  # Plural rules cover whole numbers only, and in French this is singular.
        words = pgettext("with a fraction, under two", "%(title)s · about %(cost)s points")
    else:
        words = pgettext("with a fraction", "%(title)s · about %(cost)s points")
    return words % {"title": title, "cost": floatformat(cost)}


def method() -> str:
    return gettext(
        "Each real choice, and each tap made or missed, gets a mark. A sound one gets 100. A "
        "mistake’s mark halves for every 2 points that it cost. Your accuracy is their average."
    )


def _places(facts: Move | Remark, names: Sequence[str]) -> dict[str, object]:
    """Spots count from 1 on the screen."""
    return {
        "spot": None if facts.spot is None else facts.spot + 1,
        "rival": None if facts.rival is None else names[facts.rival],
        "rival_spot": None if facts.rival_spot is None else facts.rival_spot + 1,
    }


def _the_card(card: Card | None) -> str:
    """By rank alone, except that a king's worth depends on its colour."""
    if card is None:
        return gettext("the unseen card")
    if card.rank == "K":
        return gettext("the red king") if card.is_red else gettext("the black king")
    return cards.the_rank(card)
