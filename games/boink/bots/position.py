"""A seat's view on its turn, in the form that the policy and the playouts use."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from games.boink.bots.masks import ABOVE, BIT, CARD, mask
from games.boink.bots.policy import Style, follow, lead
from games.boink.view import View
from games.engine.moves import Move


class Position(Struct, frozen=True, kw_only=True):
    seat: int
    hand: int
    unplayed: int  # As far as this seat remembers.
    tokens: tuple[int, ...]
    tricks: tuple[int, ...]
    high: int  # 0 when this seat is to lead.
    standing: int
    winner: int  # Of the trick so far.
    waiting: list[int]  # The seats to play after this one, the last first.
    void_boink: bool

    @classmethod
    def of(cls, view: View, unplayed: int, void_boink: bool) -> Self:
        assert view.turn is not None
        seat, seats, trick = view.turn, len(view.hand_sizes), view.trick
        plays = trick.plays if trick else ()
        done = {play.seat for play in plays}
        others = ((seat - back) % seats for back in range(1, seats))
        return cls(
            seat=seat,
            hand=mask(view.hand),
            unplayed=unplayed & ~mask(play.card for play in plays),
            tokens=view.tokens,
            tricks=view.tricks,
            high=BIT[trick.high.card] if trick else 0,
            standing=BIT[trick.standing.card] if trick and trick.standing else 0,
            winner=trick.winning.seat if trick else seat,
            waiting=[other for other in others if view.hand_sizes[other] and other not in done],
            void_boink=void_boink,
        )

    @property
    def out(self) -> int:
        return self.unplayed & ~self.hand

    def sound_move(self, style: Style) -> Move:
        hand, out, later = self.hand, self.out, len(self.waiting)
        armed = any(self.tokens[other] for other in self.waiting)
        if self.high:
            trick = self.high, self.standing, self.tokens[self.seat], later
            card = follow(hand, out, *trick, armed, self.void_boink, style)
        else:
            card = lead(hand, out, armed, style)
        return Move("boink" if card < 0 else "play", self.seat, card=CARD[abs(card)])

    def play_out(self, move: Move, dealt: Sequence[int], styles: Sequence[Style]) -> list[int]:
        """Each seat's tricks, if this move is made and all then follow the policy.

        This repeats the rules in one loop, which is many times faster than `rules.apply`.
        """
        assert move.card
        card = -BIT[move.card] if move.do == "boink" else BIT[move.card]
        hands, tokens, tricks = list(dealt), list(self.tokens), list(self.tricks)
        seat, winner, waiting = self.seat, self.winner, self.waiting.copy()
        high, standing = self.high, self.standing
        unplayed, void_boink, tokens_of = self.unplayed, self.void_boink, tokens.__getitem__
        backwards = [*reversed(range(len(hands)))] * 2
        while True:
            if card < 0:
                standing = card = -card
                tokens[seat] -= 1
                winner = seat
            elif not high or card & ABOVE[high]:
                if standing and tokens[winner]:
                    tokens[winner] -= 1
                    tokens[seat] += 1
                high, standing, winner = card, 0, seat
            hands[seat] ^= card
            unplayed ^= card

            if not waiting:
                tricks[winner] += 1
                high = standing = 0
                start = len(hands) - winner
                waiting = list(filter(hands.__getitem__, backwards[start : start + len(hands)]))
                if not waiting:
                    return tricks
            seat = waiting.pop()
            hand, armed = hands[seat], any(map(tokens_of, waiting))
            if high:
                card = follow(
                    hand, unplayed ^ hand, high, standing, tokens[seat],
                    len(waiting), armed, void_boink, styles[seat],
                )  # fmt: skip
            else:
                card = lead(hand, unplayed ^ hand, armed, styles[seat])
