"""The lapses that a Boink bot can be given. Each is one that people have, and can be played on."""

from collections.abc import Sequence

from games.boink.bots.masks import BIT
from games.boink.view import View
from games.engine.bots import Habit
from games.engine.cards import Card
from games.engine.moves import Move
from games.engine.text import gettext_noop

PLAYS_HIGHEST, BOINKS_AT_ONCE = "plays_highest", "boinks_at_once"
HOARDS_TOKENS, SAVES_HIGH_CARDS, LEADS_HIGH = "hoards_tokens", "saves_high_cards", "leads_high"

HABITS = {
    PLAYS_HIGHEST: Habit(
        gettext_noop("Plays its highest card"),
        gettext_noop("Plays its biggest card even when it can’t win. The last tricks are yours."),
    ),
    SAVES_HIGH_CARDS: Habit(
        gettext_noop("Saves its high cards"),
        gettext_noop("Can’t bear to part with its high cards, so early tricks go cheaply."),
    ),
    BOINKS_AT_ONCE: Habit(
        gettext_noop("Boinks at the first chance"),
        gettext_noop("Boinks at the first chance. Play a higher card after it, and take a token."),
    ),
    HOARDS_TOKENS: Habit(
        gettext_noop("Hoards tokens"),
        gettext_noop("Hoards its tokens until the end, so your early aces are safer."),
    ),
    LEADS_HIGH: Habit(
        gettext_noop("Leads its highest card"),
        gettext_noop("Leads with its best card. Keep a token and a high card to Boink it with."),
    ),
}

LAST_TRICKS = 3  # With this many cards left, even a hoarder lets go.
HIGH_RANKS = ("Q", "K", "A")


def habitual_move(habit: str, view: View, meant: Move) -> Move | None:
    """What the habit makes of this turn, if it has a say. `meant` is the move without it."""
    plays, is_early = _by_strength(view.cards_for("play")), len(view.hand) > LAST_TRICKS
    if habit == PLAYS_HIGHEST or (habit == LEADS_HIGH and view.trick is None):
        return Move("play", view.seat, card=plays[-1])
    if habit == BOINKS_AT_ONCE and (boinks := _by_strength(view.cards_for("boink"))):
        return Move("boink", view.seat, card=boinks[0])
    if habit == HOARDS_TOKENS and is_early and meant.do == "boink":
        raises = [card for card in plays if view.trick and view.trick.is_raised_by(card)]
        return Move("play", view.seat, card=(raises or plays)[0])
    if habit == SAVES_HIGH_CARDS and is_early and meant.card and meant.card.rank in HIGH_RANKS:
        return Move("play", view.seat, card=plays[0])
    return None


def _by_strength(cards: Sequence[Card]) -> list[Card]:
    return sorted(cards, key=BIT.__getitem__)
