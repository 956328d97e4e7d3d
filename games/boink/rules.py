"""The rules of one round of Boink."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from games.boink.trick import Play, Trick, strength
from games.engine.cards import DECK, RANK_WITH_ARTICLE, Card
from games.engine.moves import Event, IllegalMove, Move, Step, Verbs
from games.engine.options import Options
from games.engine.shuffle import Shuffle
from games.engine.text import gettext_noop, sentence

VERBS: Verbs = {"play": ("seat", "card"), "boink": ("seat", "card")}

_MUST_FOLLOW = {
    "S": gettext_noop("You hold a spade, so follow suit or Boink."),
    "H": gettext_noop("You hold a heart, so follow suit or Boink."),
    "D": gettext_noop("You hold a diamond, so follow suit or Boink."),
    "C": gettext_noop("You hold a club, so follow suit or Boink."),
}


class State(Struct, frozen=True, kw_only=True, gc=False):
    hands: tuple[tuple[Card, ...], ...]
    tokens: tuple[int, ...]
    tricks: tuple[int, ...]
    turn: int | None
    void_boink: bool
    trick: Trick | None = None
    last_trick: Trick | None = None


class BoinkEvent(Event, frozen=True, kw_only=True):
    trick: Trick  # With this card in it.
    finished: bool = False
    overtaken: int | None = None  # The seat whose standing Boink this card beat.
    paid: bool = False  # Whether that seat had a token to give.
    cleared: Trick | None = None  # The trick before, when this card leads a new one.


def deal(options: Options, seats: int, first: int, shuffle: Shuffle) -> State:
    deck = shuffle.deck(DECK)
    if options["deal"] == "even":
        deck = deck[: len(deck) - len(deck) % seats]
    return State(
        hands=tuple(deck[(seat - first) % seats :: seats] for seat in range(seats)),
        tokens=(int(options["tokens"]),) * seats,
        tricks=(0,) * seats,
        turn=first,
        void_boink=bool(options["void_boink"]),
    )


def legal_moves(state: State, seat: int | None) -> list[Move]:
    if seat is None or seat != state.turn:
        return []
    return [
        Move(do, seat, card=card)
        for do in VERBS
        for card in state.hands[seat]
        if objection(state, seat, do, card) is None
    ]


def objection(state: State, seat: int, do: str, card: Card) -> str | None:
    if seat != state.turn:
        return gettext_noop("It’s not your turn.")
    if card not in state.hands[seat]:
        return gettext_noop("You don’t hold that card.")
    trick = state.trick
    if trick is None:
        must_lead = gettext_noop("There is nothing to Boink yet: lead a card.")
        return must_lead if do == "boink" else None
    can_follow = any(held.suit == trick.suit for held in state.hands[seat])
    if do == "boink":
        return _boink_objection(state, seat, trick, card, can_follow)
    if can_follow and card.suit != trick.suit:
        return _MUST_FOLLOW[trick.suit]
    return None


def _boink_objection(
    state: State, seat: int, trick: Trick, card: Card, can_follow: bool
) -> str | None:
    if not state.tokens[seat]:
        return gettext_noop("You have no token left to Boink with.")
    target = trick.winning.card
    # Our reading of the rulebook's 3.C.2, which can't be met as written: it asks a player who
    # can't follow suit for a higher card of the suit led.
    if trick.standing and state.void_boink and not can_follow:
        fits = strength(card) >= strength(target)
        words = gettext_noop("To Boink, you need %(rank)s or higher.")
    else:
        fits = card.rank == target.rank and card.suit != trick.suit
        words = gettext_noop("To Boink, you need %(rank)s of another suit.")
    return None if fits else sentence(words, rank=sentence(RANK_WITH_ARTICLE[target.rank]))


def apply(state: State, move: Move) -> Step[State, BoinkEvent]:
    seat, card = move.seat, move.card
    if seat is None or card is None:
        raise IllegalMove(gettext_noop("A move needs a seat and a card."))
    if reason := objection(state, seat, move.do, card):
        raise IllegalMove(reason)

    play, before = Play(seat, card, boink=move.do == "boink"), state.trick
    trick = before.add(play) if before else Trick((play,), high=play)
    tokens = list(state.tokens)
    tokens[seat] -= play.boink
    # Only the Boink that stood pays, and only if its player has a token left.
    overtaken = before.standing.seat if before and before.standing and not trick.standing else None
    paid = overtaken is not None and tokens[overtaken] > 0
    if overtaken is not None and paid:
        tokens[overtaken] -= 1
        tokens[seat] += 1
    hands = tuple(tuple(held for held in hand if held != card) for hand in state.hands)

    after = _pass_turn(replace(state, hands=hands, tokens=tuple(tokens)), trick)
    event = BoinkEvent(
        move=move,
        trick=trick,
        finished=after.trick is None,
        overtaken=overtaken,
        paid=paid,
        cleared=None if before else state.last_trick,
    )
    return Step(after, event)


def _pass_turn(state: State, trick: Trick) -> State:
    played = {play.seat for play in trick.plays}
    waiting = [seat for seat in _holders(state, trick.plays[-1].seat) if seat not in played]
    if waiting:
        return replace(state, trick=trick, turn=waiting[0])
    winner = trick.winning.seat
    tricks = tuple(won + (seat == winner) for seat, won in enumerate(state.tricks))
    leader = next(iter(_holders(state, winner)), None)
    return replace(state, trick=None, last_trick=trick, tricks=tricks, turn=leader)


def _holders(state: State, start: int) -> list[int]:
    """The seats that still hold a card, clockwise from `start`."""
    seats = len(state.hands)
    return [seat % seats for seat in range(start, start + seats) if state.hands[seat % seats]]


def waiting_for(state: State) -> tuple[int, ...]:
    return () if state.turn is None else (state.turn,)


def scores(state: State) -> tuple[int, ...] | None:
    return state.tricks if state.turn is None else None


def ends_match(options: Options, totals: Sequence[int]) -> bool:
    return False  # Every round is played.


def summary(state: State) -> dict[str, object]:
    return {"turn": state.turn, "tokens": list(state.tokens), "tricks": list(state.tricks)}
