"""BOYO's moves in words. Each has a sentence for the viewer's own move, and one for another's."""

from collections.abc import Sequence

from games.boyo.state import BoyoEvent
from games.engine.text import gettext_noop
from games.language import gettext as _
from games.language import signed
from games.screens import cards
from games.screens.board import Names

_SENTENCES = {
    "ready": (gettext_noop("You got ready"), gettext_noop("%(name)s got ready")),
    "end_turn": (gettext_noop("You ended the turn"), gettext_noop("%(name)s ended the turn")),
    "call": (gettext_noop("You called BOYO!"), gettext_noop("%(name)s called BOYO!")),
    "draw": (gettext_noop("You drew a card"), gettext_noop("%(name)s drew a card")),
    "peek": (
        gettext_noop("You peeked at your spot %(spot)d"),
        gettext_noop("%(name)s peeked at their spot %(spot)d"),
    ),
    "peek_rival": (
        gettext_noop("You peeked at %(rival)s’s spot %(rival_spot)d"),
        gettext_noop("%(name)s peeked at %(rival)s’s spot %(rival_spot)d"),
    ),
    "blind_swap": (
        gettext_noop("You swapped your spot %(spot)d with %(rival)s’s spot %(rival_spot)d"),
        gettext_noop(
            "%(name)s swapped their own spot %(spot)d with %(rival)s’s spot %(rival_spot)d"
        ),
    ),
    "discard": (
        gettext_noop("You discarded the drawn card"),
        gettext_noop("%(name)s discarded the drawn card"),
    ),
    "take": (
        gettext_noop("You took the discard into your spot %(spot)d"),
        gettext_noop("%(name)s took the discard into their spot %(spot)d"),
    ),
    "swap": (
        gettext_noop("You kept the drawn card in your spot %(spot)d"),
        gettext_noop("%(name)s kept the drawn card in their spot %(spot)d"),
    ),
    "tap": (
        gettext_noop("You tapped your spot %(spot)d: right"),
        gettext_noop("%(name)s tapped their spot %(spot)d: right"),
    ),
    "wrong_tap": (
        gettext_noop("You tapped your spot %(spot)d: wrong, penalty in your spot %(penalty)d"),
        gettext_noop(
            "%(name)s tapped their spot %(spot)d: wrong, penalty in their spot %(penalty)d"
        ),
    ),
    "free_wrong_tap": (
        gettext_noop("You tapped your spot %(spot)d: wrong, no card to take"),
        gettext_noop("%(name)s tapped their spot %(spot)d: wrong, no card to take"),
    ),
    "tap_rival": (
        gettext_noop(
            "You tapped %(rival)s’s spot %(rival_spot)d: right, "
            "and gave the card from your spot %(spot)d"
        ),
        gettext_noop(
            "%(name)s tapped %(rival)s’s spot %(rival_spot)d: right, "
            "and gave the card from their own spot %(spot)d"
        ),
    ),
    "wrong_tap_rival": (
        gettext_noop(
            "You tapped %(rival)s’s spot %(rival_spot)d: wrong, penalty in your spot %(penalty)d"
        ),
        gettext_noop(
            "%(name)s tapped %(rival)s’s spot %(rival_spot)d: wrong, "
            "penalty in their own spot %(penalty)d"
        ),
    ),
    "free_wrong_tap_rival": (
        gettext_noop("You tapped %(rival)s’s spot %(rival_spot)d: wrong, no card to take"),
        gettext_noop("%(name)s tapped %(rival)s’s spot %(rival_spot)d: wrong, no card to take"),
    ),
}
_WITH_FACE = {
    "discard": (
        gettext_noop("You discarded %(card)s"),
        gettext_noop("%(name)s discarded %(card)s"),
    ),
    "take": (
        gettext_noop("You took the discard into your spot %(spot)d and threw %(card)s"),
        gettext_noop("%(name)s took the discard into their spot %(spot)d and threw %(card)s"),
    ),
    "swap": (
        gettext_noop("You kept the drawn card in your spot %(spot)d and threw %(card)s"),
        gettext_noop("%(name)s kept the drawn card in their spot %(spot)d and threw %(card)s"),
    ),
    "tap": (
        gettext_noop("You tapped your spot %(spot)d: right, %(card)s"),
        gettext_noop("%(name)s tapped their spot %(spot)d: right, %(card)s"),
    ),
}
_AT_YOU = {
    "peek_rival": gettext_noop("%(name)s peeked at your spot %(rival_spot)d"),
    "blind_swap": gettext_noop(
        "%(name)s swapped their spot %(spot)d with your spot %(rival_spot)d"
    ),
    "tap_rival": gettext_noop(
        "%(name)s tapped your spot %(rival_spot)d: right, "
        "and gave you the card from their spot %(spot)d"
    ),
    "wrong_tap_rival": gettext_noop(
        "%(name)s tapped your spot %(rival_spot)d: wrong, penalty in their spot %(penalty)d"
    ),
    "free_wrong_tap_rival": gettext_noop(
        "%(name)s tapped your spot %(rival_spot)d: wrong, no card to take"
    ),
}
_CALL_WON = (
    gettext_noop("You called BOYO and had %(points)s. Nobody had less."),
    gettext_noop("%(name)s called BOYO and had %(points)s. Nobody had less."),
)
_CALL_LOST = (
    gettext_noop("You called BOYO and had %(points)s, but the lowest hand was %(lowest)s."),
    gettext_noop("%(name)s called BOYO and had %(points)s, but the lowest hand was %(lowest)s."),
)


def tell_call(caller: int, hands: Sequence[int], names: Names) -> str:
    """How a call turned out, from the points in each hand."""
    points, lowest = hands[caller], min(hands)
    sentence = (_CALL_WON if points == lowest else _CALL_LOST)[caller != names.viewer]
    return _(sentence) % {"name": names[caller], "points": signed(points), "lowest": signed(lowest)}


def tell(event: BoyoEvent, names: Names, *, faces: bool) -> str:
    """Describe a move. Lines that stay on screen omit `faces`, as a card may be hidden again."""
    move = event.move
    if move.seat is None:
        return _("The table turned every card over")
    kind = "peek" if move.do == "peek_own" else move.do
    values = {"name": names[move.seat], "spot": (move.spot or 0) + 1}
    if event.is_wrong_tap:
        kind = f"wrong_{kind}" if event.changed else f"free_wrong_{kind}"
        values["penalty"] = event.changed[0][1] + 1 if event.changed else 0
    sentence = _SENTENCES[kind][move.seat != names.viewer]
    if move.rival is not None:
        values |= {"rival": names[move.rival], "rival_spot": (move.rival_spot or 0) + 1}
        sentence = _AT_YOU[kind] if move.rival == names.viewer else sentence
    elif faces and event.discarded:
        values["card"] = cards.the_name(event.discarded)
        sentence = _WITH_FACE[kind][move.seat != names.viewer]
    words = _(sentence) % values
    return _("%(move)s (discards reshuffled)") % {"move": words} if event.reshuffled else words
