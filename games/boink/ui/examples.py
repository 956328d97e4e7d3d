"""Boink's worked examples. Only the cards and captions are written: the rules do the rest."""

from games.boink import rules
from games.boink.rules import State
from games.engine.cards import parse_cards
from games.engine.moves import Move
from games.language import gettext as _
from games.screens.examples import DrawnCard, Example, Group, Picture, names_with_reader_at

TOKENS = 3


def examples() -> list[Example]:
    return [
        _trick(
            _("Only the suit led can win"),
            _("Clubs are led, so your jack wins. The ace is higher, but it is a heart."),
            "6C AH JC 9C",
            reader=2,
        ),
        _trick(
            _("Steal a trick"),
            _("The king of spades is winning. You pay a token and Boink it with another king."),
            "8S KS 3S KD",
            reader=3,
            boinks=(3,),
        ),
        _trick(
            _("A Boink on a Boink"),
            _("You Boink the 10, but the next player has a 10 as well. The newest Boink wins."),
            "10H 10C 10S 4H",
            reader=1,
            boinks=(1, 2),
        ),
        _trick(
            _("Overtaken"),
            _(
                "You Boink the 9 too soon. A higher diamond wins for free, and takes a second "
                "token from you."
            ),
            "9D 9S 2D QD",
            reader=1,
            boinks=(1,),
        ),
        _trick(
            _("Out of the suit"),
            _("A Boink stands and you have no clubs, so a higher rank will do for your own Boink."),
            "7C 7D 5C JH",
            reader=3,
            boinks=(1, 3),
        ),
        _trick(
            _("An ace is not safe"),
            _(
                "You lead the ace of hearts and another ace Boinks it. No heart is higher, so "
                "nothing can overtake."
            ),
            "AH 5H AS KH",
            reader=0,
            boinks=(2,),
        ),
    ]


def _trick(
    title: str, caption: str, cards: str, reader: int, boinks: tuple[int, ...] = ()
) -> Example:
    """Each seat plays its last card, from seat 0 on."""
    played = parse_cards(cards)
    state = State(
        hands=tuple((card,) for card in played),
        tokens=(TOKENS,) * len(played),
        tricks=(0,) * len(played),
        turn=0,
        void_boink=True,
    )
    for seat, card in enumerate(played):
        move = Move("boink" if seat in boinks else "play", seat, card=card)
        state = rules.apply(state, move).state
    names = names_with_reader_at(reader, len(played))
    groups = tuple(
        Group(
            names[seat],
            (DrawnCard(card, is_lit=bool(won)),),
            note=_("Wins") if won else "",
            stamp=_("Boink!") if seat in boinks else "",
            tokens=range(state.tokens[seat]),
            wins=bool(won),
        )
        for seat, (card, won) in enumerate(zip(played, state.tricks, strict=True))
    )
    return Example(title, (Picture(caption, groups),))
