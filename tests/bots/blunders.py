"""Blunders to plant in a round. Each is defined by the cards alone, and never by the coach.

A function is given what a seat knows, and returns the blunder if the position allows it.
"""

from games.boink.bots.search import legal_moves
from games.boink.trick import strength
from games.boyo.replay import UNSEEN_POINTS
from games.boyo.state import Phase
from games.engine.moves import Move


def _seen(view, notes):
    """The seat's own cards that it has seen, by spot."""
    return {spot: card for (seat, spot), card in notes.memory.known.items() if seat == view.seat}


def _single(view, notes, fits):
    """The spot of a seen card of fitting points. One of a pair is left out, as it can be tapped."""
    seen = _seen(view, notes)
    ranks = [card.rank for card in (*seen.values(), view.drawn or view.discard)]
    single = (spot for spot, card in seen.items() if ranks.count(card.rank) == 1)
    return next((spot for spot in single if fits(view.rules.points(seen[spot]))), None)


def _matches(view, notes):
    return [spot for spot, card in _seen(view, notes).items() if card.rank == view.discard.rank]


def misses_a_tap(view, notes):
    """It lets a discard go that matches a card of 5 or more. This returns the tap missed."""
    spots = _matches(view, notes) if view.may("tap") and view.turn != view.seat else []
    if spots and view.rules.points(_seen(view, notes)[spots[0]]) >= 5:
        return Move("tap", view.seat, spots[0])
    return None


def taps_wrongly(view, notes):
    spot = _single(view, notes, lambda points: True) if view.may("tap") else None
    return None if spot is None or view.turn != view.seat else Move("tap", view.seat, spot)


def keeps_a_high_card(view, notes):
    """It swaps a drawn 8 or more for a 3 or less."""
    is_high = view.may("swap") and view.rules.points(view.drawn) >= 8
    spot = _single(view, notes, lambda points: points <= 3) if is_high else None
    return None if spot is None else Move("swap", view.seat, spot)


def throws_a_low_card(view, notes):
    """It discards a drawn 3 or less, while it holds an 8 or more."""
    is_low = view.may("swap") and view.rules.points(view.drawn) <= 3
    spot = _single(view, notes, lambda points: points >= 8) if is_low else None
    return None if spot is None else Move("discard", view.seat)


def leaves_a_low_discard(view, notes):
    """It draws past a discard of 1 or less, while it holds an 8 or more."""
    is_low = view.may("take") and view.rules.points(view.discard) <= 1
    spot = _single(view, notes, lambda points: points >= 8) if is_low else None
    return None if spot is None or _matches(view, notes) else Move("draw", view.seat)


def calls_on_twenty(view, notes):
    """It ends a turn by calling with 20 or more, counting an unseen card as 6."""
    if view.phase is not Phase.PLACED or not view.may("call") or _matches(view, notes):
        return None
    seen = _seen(view, notes).values()
    unseen = len(view.places(view.seat)) - len(seen)
    total = sum(map(view.rules.points, seen)) + UNSEEN_POINTS * unseen
    return Move("call", view.seat) if total >= 20 else None


def _follows(view):
    """The moves that raise the trick, those that lose it and the Boinks, each weakest first."""
    legal = sorted(legal_moves(view) if view.trick else [], key=lambda move: strength(move.card))
    plays = [move for move in legal if move.do == "play"]
    raises = [move for move in plays if view.trick.is_raised_by(move.card)]
    return raises, [m for m in plays if m not in raises], [m for m in legal if m.do == "boink"]


def _is_last(view):
    return bool(view.trick) and len(view.trick.plays) == len(view.tricks) - 1


def ducks_a_cheap_trick(view, notes):
    """Playing last, it loses a trick that a 10 or less would take."""
    raises, losers, _ = _follows(view)
    is_cheap = _is_last(view) and raises and strength(raises[0].card) <= 10
    return losers[0] if is_cheap and losers else None


def throws_an_ace(view, notes):
    """It throws an ace on a trick that it can't take, when it could throw a 6 or less."""
    raises, losers, boinks = _follows(view)
    if raises or boinks or not losers or strength(losers[0].card) > 6:
        return None
    return losers[-1] if losers[-1].card.rank == "A" else None


def overpays_with_an_ace(view, notes):
    """Playing last, it takes with an ace a trick that a 9 or less would take."""
    raises, _, _ = _follows(view)
    is_cheap = _is_last(view) and raises and strength(raises[0].card) <= 9
    return raises[-1] if is_cheap and raises[-1].card.rank == "A" else None


def sits_on_a_token(view, notes):
    """Playing last, it loses a trick that a Boink would take, with a token for every two cards."""
    raises, losers, boinks = _follows(view)
    has_plenty = 2 * view.tokens[view.seat] >= len(view.hand)
    others = [move for move in losers if move.card not in [boink.card for boink in boinks]]
    return others[0] if _is_last(view) and boinks and has_plenty and others and not raises else None


BLUNDERS = {
    "boyo": (
        misses_a_tap,
        taps_wrongly,
        keeps_a_high_card,
        throws_a_low_card,
        leaves_a_low_discard,
        calls_on_twenty,
    ),
    "boink": (ducks_a_cheap_trick, throws_an_ace, overpays_with_an_ace, sits_on_a_token),
}
