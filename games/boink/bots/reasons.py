"""What speaks for a Boink move or against it. A reason is given only where it is true."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto

from games.boink.bots.masks import ABOVE, BIT, CARD, OUTRANKING, RANK, SUIT
from games.boink.bots.position import Position
from games.boink.bots.search import legal_moves
from games.boink.rules import BoinkEvent
from games.boink.trick import strength
from games.boink.view import View
from games.engine.coach import Reason
from games.engine.history import SeenMove
from games.engine.moves import Move


class Why(StrEnum):
    """Reviews store these values. A reason's `card` is the move's, and `other` a second one."""

    ONLY_MOVE = auto()
    SURE_LEAD = auto()
    SURE_TRICK = auto()
    SURE_BOINK = auto()
    TOP_CARD = auto()
    OVERTAKE = auto()
    ONE_HIGHER = auto()
    GOES_AHEAD = auto()
    SPARE_TOKEN = auto()
    ONLY_A_BOINK = auto()
    BOINK_AHEAD = auto()
    LOW_LEAD = auto()
    LAST_OF_SUIT = auto()
    SAVE_HIGH_CARD = auto()
    SAVE_TOKEN = auto()
    LOWEST_CARD = auto()
    LOST_TRICK = auto()
    # Against a move. The `other` card is the better move's, or else the one that could beat it.
    NEEDLESS_BOINK = auto()
    RISKY_BOINK = auto()
    ANSWERABLE_BOINK = auto()
    LAST_TOKEN = auto()
    BEATABLE = auto()
    BOINKABLE = auto()
    BEATABLE_UNLIKE = auto()
    BOINKABLE_UNLIKE = auto()
    OVERPAID = auto()
    THROWN_AWAY = auto()
    CHEAPER_BOINK = auto()
    KEEPS_BOTH = auto()
    FEWER_THREATS = auto()


class Reasons:
    """Finds the reasons in one position, from the seat's hand and the cards played."""

    def __init__(
        self, position: Position, view: View, moves: Sequence[SeenMove[View, BoinkEvent]]
    ) -> None:
        self._position, self.legal = position, legal_moves(view)
        self.is_lead = not position.high
        # What each seat may hold: any card that is out, unless it has shown that it lacks the suit.
        self._possible = dict.fromkeys(position.waiting, position.out)
        for seen in moves:
            before, play = seen.view.trick, seen.event.trick.plays[-1]
            if before and play.seat in self._possible and before.shows_void(play):
                self._possible[play.seat] &= ~SUIT[BIT[before.high.card]]

    def why(self, move: Move) -> Reason:
        return next(self._favouring(move), Reason())

    def why_not(self, played: Move, better: Move) -> Reason:
        """The first reason that tells the two apart."""
        return next(self._contrasts(played, better), Reason())

    def goes_ahead(self, move: Move) -> bool:
        high = self._position.high
        return move.do == "boink" or not high or bool(_bit(move) & ABOVE[high])

    def is_sure(self, move: Move) -> bool:
        return self.goes_ahead(move) and not (self._beaters(move) or self._boinkers(move))

    def _beaters(self, move: Move) -> int:
        """The higher cards that a seat still to play may hold."""
        # A Boink falls to any card above the high card, whatever its own rank.
        high = self._position.high if move.do == "boink" else _bit(move)
        return self._held_by(self._position.waiting) & ABOVE[high]

    def _boinkers(self, move: Move) -> int:
        """The cards with which a seat still to play may Boink it."""
        position, card = self._position, _bit(move)
        outranks = move.do == "boink" and position.void_boink
        threats = RANK[card] | (OUTRANKING[card] if outranks else 0)
        armed = [seat for seat in position.waiting if position.tokens[seat]]
        return self._held_by(armed) & threats & ~SUIT[position.high or card]

    def _threats(self, move: Move) -> int:
        return (self._beaters(move) | self._boinkers(move)).bit_count()

    def _held_by(self, seats: Sequence[int]) -> int:
        cards = 0
        for seat in seats:
            cards |= self._possible[seat]
        return cards

    # For a move, the strongest reason first

    def _favouring(self, move: Move) -> Iterator[Reason]:
        if len(self.legal) == 1:
            return iter([Reason(Why.ONLY_MOVE, move.card)])
        if self.is_lead:
            return self._for_lead(move)
        if move.do == "boink":
            return self._for_boink(move)
        return self._for_raise(move) if self.goes_ahead(move) else self._for_duck(move)

    def _for_lead(self, move: Move) -> Iterator[Reason]:
        hand, card = self._position.hand, _bit(move)
        if not self._beaters(move):
            yield Reason(Why.SURE_LEAD if self.is_sure(move) else Why.TOP_CARD, move.card)
        elif 2 * (hand & OUTRANKING[card]).bit_count() >= hand.bit_count():
            yield Reason(Why.LOW_LEAD, move.card)
        if self._is_last_of_suit(move):
            yield Reason(Why.LAST_OF_SUIT, move.card)

    def _for_boink(self, move: Move) -> Iterator[Reason]:
        position = self._position
        if self.is_sure(move):
            yield Reason(Why.SURE_BOINK, move.card)
        if position.tokens[position.seat] >= position.hand.bit_count():
            yield Reason(Why.SPARE_TOKEN, move.card)
        yield Reason(Why.BOINK_AHEAD if self._ahead("play") else Why.ONLY_A_BOINK, move.card)

    def _for_raise(self, move: Move) -> Iterator[Reason]:
        beaters = self._beaters(move)
        if self._position.standing:
            yield Reason(Why.OVERTAKE, move.card)
        if not beaters:
            yield Reason(Why.SURE_TRICK if self.is_sure(move) else Why.TOP_CARD, move.card)
        elif beaters.bit_count() == 1:
            yield Reason(Why.ONE_HIGHER, move.card, other=CARD[beaters])
        yield Reason(Why.GOES_AHEAD, move.card)

    def _for_duck(self, move: Move) -> Iterator[Reason]:
        raises, boinks = self._ahead("play"), self._ahead("boink")
        is_lowest = not any(_outranks(move, each) for each in self.legal if each.do == "play")
        if not (raises or boinks):
            yield Reason(Why.LOWEST_CARD if is_lowest else Why.LOST_TRICK, move.card)
        elif is_lowest and not any(map(self.is_sure, raises + boinks)):
            if raises:
                yield Reason(Why.SAVE_HIGH_CARD, move.card, other=max(raises, key=_bit).card)
            else:
                yield Reason(Why.SAVE_TOKEN, move.card)

    def _is_last_of_suit(self, move: Move) -> bool:
        """With enough tricks to come for that to matter."""
        hand, card = self._position.hand, _bit(move)
        return hand & SUIT[card] == card and hand.bit_count() > 2

    def _ahead(self, do: str) -> list[Move]:
        return [move for move in self.legal if move.do == do and self.goes_ahead(move)]

    # Against a move

    def _contrasts(self, played: Move, better: Move) -> Iterator[Reason]:
        if not self.goes_ahead(played):
            if self.goes_ahead(better):
                yield from self._favouring(better)
            elif _outranks(played, better):
                yield Reason(Why.THROWN_AWAY, played.card, other=better.card)
            elif self._is_last_of_suit(better) and not self._is_last_of_suit(played):
                yield Reason(Why.LAST_OF_SUIT, better.card)
            return
        if played.do == "boink" and better.do == "play":
            yield from self._against_boink(played, better)
        else:
            yield from self._against_going_ahead(played, better)
        if not self.is_sure(played):
            shared = {Why.GOES_AHEAD, Why.BOINK_AHEAD, *(r.kind for r in self._favouring(played))}
            yield from (each for each in self._favouring(better) if each.kind not in shared)
        if self.goes_ahead(better) and self._threats(better) < self._threats(played):
            yield Reason(Why.FEWER_THREATS, played.card, other=better.card)

    def _against_boink(self, played: Move, better: Move) -> Iterator[Reason]:
        position = self._position
        if self.goes_ahead(better):
            yield Reason(Why.NEEDLESS_BOINK, played.card, other=better.card)
        if self._beaters(played):
            yield Reason(Why.RISKY_BOINK, played.card)
        if self._boinkers(played):
            yield Reason(Why.ANSWERABLE_BOINK, played.card)
        if position.tokens[position.seat] == 1 and position.hand.bit_count() > 1:
            yield Reason(Why.LAST_TOKEN, played.card)
        if _outranks(played, better):
            yield Reason(Why.KEEPS_BOTH, played.card, other=better.card)

    def _against_going_ahead(self, played: Move, better: Move) -> Iterator[Reason]:
        beaters, boinkers = self._beaters(played), self._boinkers(played)
        keeps_higher = played.do == better.do == "play" and _outranks(played, better)
        if self.is_sure(better) and (beaters or boinkers):
            kind = Why.BEATABLE_UNLIKE if beaters else Why.BOINKABLE_UNLIKE
            yield Reason(kind, played.card, other=better.card)
        elif keeps_higher and self.is_sure(better):
            yield Reason(Why.OVERPAID, played.card, other=better.card)
        elif keeps_higher and beaters:
            yield Reason(Why.BEATABLE, played.card, other=CARD[1 << beaters.bit_length() - 1])
        elif keeps_higher and boinkers:
            yield Reason(Why.BOINKABLE, played.card)
        elif (played.do, better.do) == ("play", "boink") and _outranks(played, better):
            yield Reason(Why.CHEAPER_BOINK, played.card, other=better.card)


def _bit(move: Move) -> int:
    assert move.card
    return BIT[move.card]


def _outranks(move: Move, other: Move) -> bool:
    assert move.card
    assert other.card
    return strength(move.card) > strength(other.card)
