"""BOYO's worked examples. Only the deals, moves and captions are written: the rules do the rest."""

from collections.abc import Iterator

from msgspec.structs import replace

from games.boyo import rules
from games.boyo.rule_set import RULEBOOK
from games.boyo.state import Phase, Place, State
from games.engine.cards import Card, parse_cards
from games.engine.moves import Move
from games.engine.shuffle import Shuffle
from games.language import gettext as _
from games.language import ngettext
from games.screens.examples import DrawnCard, Example, Group, Picture, names_with_reader_at

Stage = tuple[str, list[Move]]  # A caption, and the moves that lead to its picture.


def examples() -> list[Example]:
    return [_keeping(), _tapping(), _black_king(), _calling()]


def _keeping() -> Example:
    peeked = _("Your opening peek found a queen in spot 1, and she costs 10 points.")
    drawn = _("On your turn you draw a 3. Nobody else sees it.")
    kept = _("You keep the 3 in her place. She goes onto the discard pile, and you save 7 points.")
    return _example(
        _("Swap a high card away"),
        _position("QC 8S AD KH", discard="5H", deck="3D"),
        (peeked, []),
        (drawn, [Move("draw", 0)]),
        (kept, [Move("swap", 0, spot=0)]),
    )


def _tapping() -> Example:
    chance = _("Somebody throws an 8. You have an 8 too, but was it in spot 2 or spot 3?")
    wrong = _("You tap spot 3, which is wrong. The 6 stays, and a penalty card joins it, unseen.")
    right = _("You tap spot 2, which is right. Your 8 is gone, and its spot stays empty.")
    return _example(
        _("A wrong TAP and a right one"),
        _position("2C 8S 6D AH", discard="8H", deck="JC"),
        (chance, []),
        (wrong, [Move("tap", 0, spot=2)]),
        (right, [Move("tap", 0, spot=1)]),
    )


def _black_king() -> Example:
    peeked = _("You draw a black king. Two peeks find your own jack, and your rival’s joker.")
    swapped = _("Your blind swap is now hardly blind. Trade the two, and discard the king.")
    peeks = [Move("peek_own", 0, spot=2), Move("peek_rival", 0, rival=1, rival_spot=0)]
    return _example(
        _("All three powers of a black king"),
        _position("4H 2S JD 5C", "JOKER 6C 3S 7H", discard="9D", deck="KS"),
        (peeked, [Move("draw", 0), *peeks]),
        (swapped, [Move("blind_swap", 0, spot=2, rival=1, rival_spot=0), Move("discard", 0)]),
    )


def _calling() -> Example:
    called = _("You call BOYO with 6 points against 12. Your rival gets one more turn.")
    beaten = _("They draw a red king and keep it in place of their 9. Their 1 beats your 6.")
    last_turn = [Move("draw", 1), Move("swap", 1, spot=1), Move("end_turn", 1), Move("reveal")]
    return _example(
        _("A call is not yet a win"),
        _position("AS 2D JOKER 4C", "3H 9S AC JOKER", discard="QH", deck="KD"),
        (called, [Move("call", 0)]),
        (beaten, last_turn),
    )


def _position(*hands: str, discard: str, deck: str) -> State:
    return State(
        hands=tuple(map(parse_cards, hands)),
        deck=parse_cards(deck),
        discards=parse_cards(discard),
        shuffle=Shuffle("example"),
        first=0,
        phase=Phase.START,
    )


def _example(title: str, state: State, *stages: Stage) -> Example:
    pictures = []
    for caption, moves in stages:
        touched: set[Place | None] = set()
        for move in moves:
            step = rules.apply(state, move)
            state = step.state
            touched |= {*step.event.changed, step.event.peeked}
        pictures.append(Picture(caption, tuple(_groups(state, touched))))
    return Example(title, tuple(pictures))


def _groups(state: State, touched: set[Place | None]) -> Iterator[Group]:
    names = names_with_reader_at(0, len(state.hands))
    totals = rules.scores(replace(state, phase=Phase.OVER)) or ()
    for seat, (hand, total) in enumerate(zip(state.hands, totals, strict=True)):
        cards = tuple(_drawn(card, (seat, spot) in touched) for spot, card in enumerate(hand))
        note = ngettext("%(count)d point", "%(count)d points", total) % {"count": total}
        wins = state.phase is Phase.OVER and total == min(totals)
        yield Group(names[seat], cards, note, wins=wins)
    if state.drawn:
        yield Group(_("Drawn"), (_drawn(state.drawn),))
    else:
        yield Group(_("Discard"), (_drawn(state.discards[-1]),))


def _drawn(card: Card | None, is_lit: bool = False) -> DrawnCard:
    """With its points, unless its rank already says them."""
    if card is None or str(RULEBOOK.points(card)) == card.rank:
        return DrawnCard(card, is_lit=is_lit)
    return DrawnCard(card, RULEBOOK.points(card), is_lit)
