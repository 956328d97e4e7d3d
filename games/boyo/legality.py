"""Which kinds of move a seat may make now, and what to tell it about the others.

Nothing here looks at a card that the seat can't see, so a refusal gives nothing away.
"""

from games.boyo.rule_set import POWERS
from games.boyo.state import TAPS, Phase, State
from games.engine.text import gettext_noop

OPENING_PEEKS = 2

_NO_CARDS = gettext_noop("You have no cards left.")
LOCKED = gettext_noop("The caller’s cards are locked.")
ALREADY_TAPPED = gettext_noop("Too late: that discard has been tapped. No penalty.")


def objection(state: State, seat: int | None, do: str) -> str | None:
    if state.phase is Phase.OVER:
        return gettext_noop("The round is over.")
    if seat is None or do == "reveal":
        due = seat is None and do == "reveal" and state.phase is Phase.LAST_TAPS
        return None if due else gettext_noop("The table reveals the cards after the final turns.")
    if do in ("peek", "ready"):
        return _opening_objection(state, seat, do)
    if state.phase is Phase.PEEK:
        return gettext_noop("Play begins when everyone is ready.")
    if do in TAPS:
        return _tap_objection(state, seat, do)
    if state.phase is Phase.LAST_TAPS:
        return gettext_noop("The turns are over: only a TAP can be played now.")
    if seat != state.turn:
        return gettext_noop("It’s not your turn.")
    if do in POWERS:
        return _power_objection(state, seat, do)
    return _order_objection(state, do) or _supply_objection(state, seat, do)


def _opening_objection(state: State, seat: int, do: str) -> str | None:
    if seat in state.ready:
        return gettext_noop("You have already said that you’re ready.")
    if do == "peek" and sum(owner == seat for owner, _ in state.peeked) >= OPENING_PEEKS:
        return gettext_noop("You may peek at only two cards. Press READY.")
    return None


def _tap_objection(state: State, seat: int, do: str) -> str | None:
    if state.rules.taps == "off":
        return gettext_noop("This match is played without taps.")
    if do == "tap_rival" and not state.rules.tap_rivals:
        return gettext_noop("In this match you may tap only your own cards.")
    if seat == state.locked:
        return gettext_noop("You called, so your cards are locked.")
    if not any(state.hands[seat]):
        return _NO_CARDS
    if state.rules.taps == "first" and state.tapped:
        return ALREADY_TAPPED
    return _target_objection(state, seat) if do == "tap_rival" else None


def _power_objection(state: State, seat: int, do: str) -> str | None:
    if state.drawn is None:
        return gettext_noop("Only a card drawn from the deck gives a power.")
    if do not in state.rules.powers_of(state.drawn):
        return gettext_noop("The card you drew doesn’t have that power.")
    if do not in state.powers:
        return gettext_noop("You have already used that power.")
    if do != "peek_rival" and not any(state.hands[seat]):
        return _NO_CARDS
    return None if do == "peek_own" else _target_objection(state, seat)


def _target_objection(state: State, seat: int) -> str | None:
    holders = {rival for rival, hand in enumerate(state.hands) if rival != seat and any(hand)}
    if not holders:
        return gettext_noop("No rival has a card left.")
    return LOCKED if holders == {state.locked} else None


def _order_objection(state: State, do: str) -> str | None:
    """A turn is a take or a draw, then the drawn card's fate, then its end."""
    places_a_card = do in ("swap", "discard")
    if state.phase is Phase.DRAWN:
        return None if places_a_card else gettext_noop("First swap or discard the card you drew.")
    if state.phase is Phase.PLACED:
        ends_turn = do in ("end_turn", "call")
        return None if ends_turn else gettext_noop("You have played your card. End your turn.")
    if places_a_card:
        return gettext_noop("Draw a card first.")
    if do == "end_turn" and state.can_draw:
        return gettext_noop("First draw a card or take the discard.")
    return None


def _supply_objection(state: State, seat: int, do: str) -> str | None:
    if do == "call" and state.caller is not None:
        return gettext_noop("BOYO has already been called this round.")
    if do == "draw" and not state.can_draw:
        return gettext_noop("There is no card left to draw.")
    if do in ("take", "swap") and not any(state.hands[seat]):
        return _NO_CARDS
    if do == "swap" and not state.rules.keep_power_card and state.used_a_power:
        return gettext_noop("You used this card’s power, so it must be discarded.")
    return None
