"""The lapses that a Boink bot can be given. Each is one that people have, and can be played on."""

from collections.abc import Sequence

from games.boink.bots.masks import BIT
from games.boink.view import View
from games.engine.bots import Habit
from games.engine.cards import Card
from games.engine.moves import Move
from games.engine.text import gettext_noop

PLAYS_HIGHEST, BOINKS_AT_ONCE = "plays_highest", "boinks_at_once"
WASTES_CARDS, HOARDS_TOKENS, LEADS_HIGH = "wastes_cards", "hoards_tokens", "leads_high"

HABITS = {
    PLAYS_HIGHEST: Habit(
        gettext_noop("Plays its highest card"),
        gettext_noop("Always plays its biggest card, and never Boinks. The last tricks are yours."),
    ),
    WASTES_CARDS: Habit(
        gettext_noop("Wastes cards on lost tricks"),
        gettext_noop("Often doesn’t notice that a trick is lost. Lead an ace, and kings may fall."),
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
        gettext_noop("Likes to lead its best card. Keep a token and a high card to Boink it with."),
    ),
}

LAST_TRICKS = 3  # With this many cards left, even a hoarder lets go.


def habitual_move(habit: str, view: View, meant: Move) -> Move | None:
    """What the habit makes of this turn, if it has a say. `meant` is the move without it."""
    plays, is_early = _by_strength(view.cards_for("play")), len(view.hand) > LAST_TRICKS
    if habit == PLAYS_HIGHEST or (habit == LEADS_HIGH and view.trick is None):
        return Move("play", view.seat, card=plays[-1])
    if habit == BOINKS_AT_ONCE and (boinks := _by_strength(view.cards_for("boink"))):
        return Move("boink", view.seat, card=boinks[0])
    if habit == HOARDS_TOKENS and is_early and view.trick:
        # It spends cards instead. Hoarders that also held those back would be an easy table.
        if view.trick.is_raised_by(plays[-1]):
            return Move("play", view.seat, card=plays[-1])
        return Move("play", view.seat, card=plays[0]) if meant.do == "boink" else None
    if habit == WASTES_CARDS and view.trick and meant.do == "play":
        is_lost = not view.trick.is_raised_by(plays[-1])
        return Move("play", view.seat, card=plays[-1]) if is_lost else None
    return None


def _by_strength(cards: Sequence[Card]) -> list[Card]:
    return sorted(cards, key=BIT.__getitem__)
