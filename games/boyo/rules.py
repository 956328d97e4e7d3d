"""The rules of one round of BOYO."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from games.boyo.legality import LOCKED, objection
from games.boyo.rule_set import RuleSet
from games.boyo.state import BoyoEvent, Phase, Place, State
from games.engine.cards import Card
from games.engine.moves import IllegalMove, Move, Step, Verbs
from games.engine.options import Options
from games.engine.shuffle import Shuffle
from games.engine.text import gettext_noop

HAND_SIZE = 4

VERBS: Verbs = {
    "peek": ("seat", "spot"),
    "ready": ("seat",),
    "draw": ("seat",),
    "take": ("seat", "spot"),
    "swap": ("seat", "spot"),
    "discard": ("seat",),
    "peek_own": ("seat", "spot"),
    "peek_rival": ("seat", "rival", "rival_spot"),
    "blind_swap": ("seat", "spot", "rival", "rival_spot"),
    "tap": ("seat", "spot"),
    "tap_rival": ("seat", "spot", "rival", "rival_spot"),
    "end_turn": ("seat",),
    "call": ("seat",),
    "reveal": (),
}

BoyoStep = Step[State, BoyoEvent]


def deal(options: Options, seats: int, first: int, shuffle: Shuffle) -> State:
    rules = RuleSet.of(options)
    deck = shuffle.deck(rules.pack)
    dealt = seats * HAND_SIZE
    return State(
        hands=tuple(deck[(seat - first) % seats : dealt : seats] for seat in range(seats)),
        discards=(deck[dealt],),
        deck=deck[dealt + 1 :],
        shuffle=shuffle,
        first=first,
        rules=rules,
    )


def legal_moves(state: State, seat: int | None) -> list[Move]:
    allowed = (do for do in VERBS if objection(state, seat, do) is None)
    return [move for do in allowed for move in _aims(state, seat, do)]


def _aims(state: State, seat: int | None, do: str) -> Iterator[Move]:
    spots: list[int | None] = [None]
    if seat is not None and "spot" in VERBS[do]:
        spots = [s for s in state.occupied(seat) if do != "peek" or (seat, s) not in state.peeked]
    targets = state.targets(seat) if "rival" in VERBS[do] else [(None, None)]
    return (Move(do, seat, spot, *target) for spot in spots for target in targets)


def apply(state: State, move: Move) -> BoyoStep:
    if reason := objection(state, move.seat, move.do):
        raise IllegalMove(reason)
    if move.seat is None:
        return Step(replace(state, phase=Phase.OVER), BoyoEvent(move=move))
    return _MOVES[move.do](state, move, move.seat)


def waiting_for(state: State) -> tuple[int, ...]:
    if state.phase is Phase.PEEK:
        return tuple(seat for seat in range(len(state.hands)) if seat not in state.ready)
    return () if state.turn is None else (state.turn,)


def scores(state: State) -> tuple[int, ...] | None:
    if state.phase is not Phase.OVER:
        return None
    return state.rules.scores(state.points(), state.caller)


def ends_match(options: Options, totals: Sequence[int]) -> bool:
    return RuleSet.of(options).ends_match(totals)


def summary(state: State) -> dict[str, object]:
    return {
        "turn": state.turn,
        "hands": [[card and str(card) for card in hand] for hand in state.hands],
        "discard": str(state.discards[-1]),
        "deck": len(state.deck),
    }


def _card_in(state: State, seat: int, spot: int | None) -> tuple[Place, Card]:
    hand = state.hands[seat]
    if spot is None or spot >= len(hand) or (card := hand[spot]) is None:
        raise IllegalMove(gettext_noop("There is no card in that spot."))
    return (seat, spot), card


def _rivals_card(state: State, move: Move) -> tuple[Place, Card]:
    if move.rival is None or move.rival == move.seat or move.rival >= len(state.hands):
        raise IllegalMove(gettext_noop("Choose one of the other players."))
    if move.rival == state.locked:
        raise IllegalMove(LOCKED)
    return _card_in(state, move.rival, move.rival_spot)


def _peek(state: State, move: Move, seat: int) -> BoyoStep:
    place, card = _card_in(state, seat, move.spot)
    if place in state.peeked:
        raise IllegalMove(gettext_noop("You have already peeked at that card."))
    state = replace(state, peeked=state.peeked | {place})
    return Step(state, BoyoEvent(move=move, peeked=place), card)


def _ready(state: State, move: Move, seat: int) -> BoyoStep:
    ready = state.ready | {seat}
    phase = Phase.START if len(ready) == len(state.hands) else Phase.PEEK
    return Step(replace(state, ready=ready, phase=phase), BoyoEvent(move=move))


def _draw(state: State, move: Move, seat: int) -> BoyoStep:
    event = BoyoEvent(move=move, reshuffled=not state.deck)
    state, card = state.pull()
    powers = state.rules.powers_of(card)
    return Step(replace(state, phase=Phase.DRAWN, drawn=card, powers=powers), event, card)


def _throw(state: State, card: Card) -> State:
    """Put the turn's card on the discard pile, which ends any unused powers."""
    discards = (*state.discards, card)
    return replace(
        state, discards=discards, phase=Phase.PLACED, drawn=None, powers=(), tapped=False
    )


def _take(state: State, move: Move, seat: int) -> BoyoStep:
    place, old = _card_in(state, seat, move.spot)
    taken = state.discards[-1]
    state = replace(state.put(place, taken), discards=state.discards[:-1])
    event = BoyoEvent(move=move, discarded=old, taken=taken, changed=(place,))
    return Step(_throw(state, old), event)


def _swap(state: State, move: Move, seat: int) -> BoyoStep:
    place, old = _card_in(state, seat, move.spot)
    event = BoyoEvent(move=move, discarded=old, changed=(place,))
    return Step(_throw(state.put(place, state.drawn), old), event)


def _discard(state: State, move: Move, seat: int) -> BoyoStep:
    assert state.drawn is not None
    return Step(_throw(state, state.drawn), BoyoEvent(move=move, discarded=state.drawn))


def _spend(state: State, power: str) -> State:
    return replace(state, powers=tuple(other for other in state.powers if other != power))


def _peek_own(state: State, move: Move, seat: int) -> BoyoStep:
    place, card = _card_in(state, seat, move.spot)
    return Step(_spend(state, move.do), BoyoEvent(move=move, peeked=place), card)


def _peek_rival(state: State, move: Move, seat: int) -> BoyoStep:
    place, card = _rivals_card(state, move)
    return Step(_spend(state, move.do), BoyoEvent(move=move, peeked=place), card)


def _blind_swap(state: State, move: Move, seat: int) -> BoyoStep:
    mine, my_card = _card_in(state, seat, move.spot)
    theirs, their_card = _rivals_card(state, move)
    state = _spend(state, move.do).put(mine, their_card).put(theirs, my_card)
    return Step(state, BoyoEvent(move=move, changed=(mine, theirs)))


def _tap(state: State, move: Move, seat: int) -> BoyoStep:
    place, card = _card_in(state, seat, move.spot)
    if card.rank != state.discards[-1].rank:
        return _wrong_tap(state, move, seat)
    event = BoyoEvent(move=move, discarded=card, changed=(place,))
    return Step(_tap_away(state.put(place, None), card), event)


def _tap_rival(state: State, move: Move, seat: int) -> BoyoStep:
    mine, my_card = _card_in(state, seat, move.spot)
    theirs, their_card = _rivals_card(state, move)
    if their_card.rank != state.discards[-1].rank:
        return _wrong_tap(state, move, seat)
    event = BoyoEvent(move=move, discarded=their_card, changed=(mine, theirs))
    return Step(_tap_away(state.put(mine, None).put(theirs, my_card), their_card), event)


def _tap_away(state: State, card: Card) -> State:
    return replace(state, discards=(*state.discards, card), tapped=True)


def _wrong_tap(state: State, move: Move, seat: int) -> BoyoStep:
    # The rulebook is silent on both: a wrong card is shown to nobody, and the penalty fills a gap.
    if not state.can_draw:
        return Step(state, BoyoEvent(move=move))
    gap = (seat, (*state.hands[seat], None).index(None))
    event = BoyoEvent(move=move, changed=(gap,), reshuffled=not state.deck)
    state, penalty = state.pull()
    return Step(state.put(gap, penalty), event)


def _end_turn(state: State, move: Move, seat: int) -> BoyoStep:
    # The reveal waits, so that the last discard can be tapped like any other.
    last = (seat + 1) % len(state.hands) == state.caller
    state = replace(state, turns=state.turns + 1, phase=Phase.LAST_TAPS if last else Phase.START)
    return Step(state, BoyoEvent(move=move))


def _call(state: State, move: Move, seat: int) -> BoyoStep:
    return _end_turn(replace(state, caller=seat), move, seat)


_MOVES: dict[str, Callable[[State, Move, int], BoyoStep]] = {
    "peek": _peek,
    "ready": _ready,
    "draw": _draw,
    "take": _take,
    "swap": _swap,
    "discard": _discard,
    "peek_own": _peek_own,
    "peek_rival": _peek_rival,
    "blind_swap": _blind_swap,
    "tap": _tap,
    "tap_rival": _tap_rival,
    "end_turn": _end_turn,
    "call": _call,
}
