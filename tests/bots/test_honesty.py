"""Re-dealing the cards that a seat hasn't seen never changes its move."""

from random import Random

import pytest

from games.boyo.rule_set import POWERS, RULEBOOK
from games.catalog import GAMES
from games.engine.analysis import advise
from games.engine.bots import LEVELS
from games.engine.cards import DECK, SUITS
from games.engine.record import replay, steps
from tests.bots.rounds import BOINK, BOYO, deal, moves_of, record_of

SEAT, SEATS = 0, 4
PACK = RULEBOOK.pack


def hidden_in_boyo(record):
    """The cards that the seat never saw, less those whose power a rival was seen to use."""
    shown = set()
    for match, step in steps(record, GAMES):
        shown.add(match.state.discards[-1])
        if step and step.event.move.seat == SEAT:
            shown.add(step.secret)
        if step and step.event.move.do in POWERS:
            shown.add(match.state.drawn)
    return [set(PACK) - shown]


def hidden_in_boink(record):
    """The rivals' cards, suit by suit, so that their earlier plays stay legal."""
    held = [card for hand in replay(record, GAMES).state.hands[1:] for card in hand]
    return [{card for card in held if card.suit == suit} for suit in SUITS]


def redeal(deck, groups, random):
    deck = list(deck)
    for group in groups:
        places = [index for index, card in enumerate(deck) if card in group]
        cards = random.sample([deck[index] for index in places], len(places))
        for index, card in zip(places, cards, strict=True):
            deck[index] = card
    return deck


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("game", "pack", "hidden"),
    [(BOYO, PACK, hidden_in_boyo), (BOINK, DECK, hidden_in_boink)],
    ids=["boyo", "boink"],
)
def test_redealing_unseen_cards_never_changes_a_move(game, pack, hidden, level):
    dealt = deal(game, SEATS, "honest")
    deck = dealt.shuffles[0].deck(pack)
    moves = [move.as_json() for move in moves_of(dealt, "regular")]
    turns = [number for number, move in enumerate(moves) if move.get("seat") == SEAT]
    for number in turns[: 15 if game is BOYO else 8]:
        record = record_of(game, SEATS, list(map(str, deck)), moves[:number])
        other_deck = redeal(deck, hidden(record), Random(number))
        other = record_of(game, SEATS, list(map(str, other_deck)), moves[:number])
        assert replay(record, GAMES).state.hands != replay(other, GAMES).state.hands
        assert advise(record, GAMES, SEAT, level, 7) == advise(other, GAMES, SEAT, level, 7)
