"""BOYO's hints and remarks, in words."""

from collections.abc import Sequence

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext, ngettext, pgettext
from django.utils.translation import gettext_lazy as _

from games.boyo.bots.mistakes import Merit, Mistake
from games.boyo.bots.reasons import Why
from games.boyo.ui.reasons import SENTENCES
from games.engine.cards import Card
from games.engine.coach import Reason, Remark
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
# A review is read away from the table, where "it" would name nothing.
_WITH_CARD = {
    "take": _("Take %(card)s into spot %(spot)d"),
    "swap": _("Swap %(card)s into spot %(spot)d"),
    "discard": _("Discard %(card)s"),
}

_TITLES: dict[str, object] = {
    Mistake.UNUSED_PEEK: _("Unused peek"),
    Mistake.MISSED_TAP: _("Missed tap"),
    Mistake.BLIND_TAP: _("Blind tap"),
    Mistake.WRONG_TAP: _("Wrong tap"),
    Mistake.GOOD_CARD_TAPPED: _("Good card tapped"),
    Mistake.POOR_GIFT: _("Good card given away"),
    Mistake.EARLY_CALL: _("Early call"),
    Mistake.LATE_CALL: _("Late call"),
    Mistake.UNUSED_POWER: _("Unused power"),
    Mistake.POOR_BLIND_SWAP: _("Poor blind swap"),
    Mistake.MISSED_DISCARD: _("Missed discard"),
    Mistake.MISSED_SWAP: _("Missed swap"),
    Mistake.MISSED_PAIR: _("Missed pair"),
    Mistake.WRONG_SPOT: _("Wrong spot"),
    Mistake.POOR_TAKE: _("Poor take"),
    Mistake.POOR_SWAP: _("Poor swap"),
    Merit.GOOD_TAP: _("Good tap"),
    Merit.GOOD_SWAP: _("Good swap"),
    Merit.PAIR_SPOTTED: _("Pair spotted"),
    Merit.GOOD_BLIND_SWAP: _("Good blind swap"),
    Merit.GOOD_CALL: _("Good call"),
}


def instruction(move: Move | None, names: Sequence[str], card: Card | None = None) -> str:
    if move is None:
        return gettext("Don’t tap")
    words = _WITH_CARD[move.do] if card and move.do in _WITH_CARD else _INSTRUCTIONS[move.do]
    return words % {**_places(move, names), "card": _the_card(card)}


def title(kind: str) -> str:
    return str(_TITLES[kind])


def sentence(reason: Reason, names: Sequence[str]) -> str:
    return SENTENCES[Why(reason.kind)] % {
        **_places(reason, names),
        "card": _the_card(reason.card),
        "a_card": reason.card and cards.a_rank(reason.card),
        "held": _the_card(reason.held),
        "other": _the_card(reason.other),
        "other_spot": _from_one(reason.other_spot),
        "rival_card": _the_card(reason.rival_card),
        "estimate": signed(reason.estimate),
        "rival_estimate": signed(reason.rival_estimate),
        "count": reason.count,
    }


def cards_concerned(remark: Remark, seat: int) -> list[str]:
    moves, ids = [move for move in (remark.played, remark.better) if move], []
    for move in moves:
        if move.do in ("call", "end_turn"):
            ids.append(f"holding-{seat}")
        elif move.do in ("swap", "discard"):
            ids.append("drawn")
        elif move.do in ("draw", "take", "tap", "tap_rival"):
            ids.append("discard")
    named: list[Move | Reason] = [*moves, remark.reason]
    places = [(seat, each.spot) for each in named] + [(seat, remark.reason.other_spot)]
    theirs = [(each.rival, each.rival_spot) for each in named]
    return ids + [f"spot-{owner}-{spot}" for owner, spot in places + theirs if spot is not None]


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
        "Each real choice, and each tap made or missed, gets a mark, and your accuracy is their "
        "average. A sound one gets 100. A mistake gets less, the more chance of winning and the "
        "more points it lost."
    )


def _places(facts: Move | Reason, names: Sequence[str]) -> dict[str, object]:
    return {
        "spot": _from_one(facts.spot),
        "rival": None if facts.rival is None else names[facts.rival],
        "rival_spot": _from_one(facts.rival_spot),
    }


def _from_one(spot: int | None) -> int | None:
    """Spots count from 1 on the screen."""
    return None if spot is None else spot + 1


def _the_card(card: Card | None) -> str:
    """By rank alone, except that a king's worth depends on its colour."""
    if card is None:
        return gettext("the unseen card")
    if card.rank == "K":
        return gettext("the red king") if card.is_red else gettext("the black king")
    return cards.the_rank(card)
