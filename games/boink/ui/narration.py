"""Boink's moves in words."""

from games.boink.rules import BoinkEvent
from games.engine.text import gettext_noop
from games.language import gettext as _
from games.screens import cards
from games.screens.board import Names

# Each has a sentence for the viewer's own move, and one for another's.
_LED = gettext_noop("You led %(card)s"), gettext_noop("%(name)s led %(card)s")
_PLAYED = gettext_noop("You played %(card)s"), gettext_noop("%(name)s played %(card)s")
_BOINKED = (
    gettext_noop("You paid a token to Boink with %(card)s"),
    gettext_noop("%(name)s paid a token to Boink with %(card)s"),
)
_WON = (
    gettext_noop("%(move)s. You win the trick"),
    gettext_noop("%(move)s. %(name)s wins the trick"),
)
# These have a third, for when the viewer is overtaken.
_OVERTOOK = (
    gettext_noop("You overtook %(rival)s’s Boink with %(card)s and took a token"),
    gettext_noop("%(name)s overtook %(rival)s’s Boink with %(card)s and took a token"),
    gettext_noop("%(name)s overtook your Boink with %(card)s and took a token"),
)
_OVERTOOK_UNPAID = (
    gettext_noop("You overtook %(rival)s’s Boink with %(card)s and no token was left to take"),
    gettext_noop("%(name)s overtook %(rival)s’s Boink with %(card)s and no token was left to take"),
    gettext_noop("%(name)s overtook your Boink with %(card)s and no token was left to take"),
)


def tell(event: BoinkEvent, names: Names) -> str:
    """The card played, why a token moved, and who won the trick."""
    play = event.trick.plays[-1]
    is_other = play.seat != names.viewer
    if play.boink:
        sentence = _BOINKED[is_other]
    elif event.overtaken is not None:
        sentences = _OVERTOOK if event.paid else _OVERTOOK_UNPAID
        sentence = sentences[2 if event.overtaken == names.viewer else is_other]
    else:
        sentence = (_LED if len(event.trick.plays) == 1 else _PLAYED)[is_other]
    card = cards.the_name(play.card)
    words = _(sentence) % {"name": names[play.seat], "rival": names[event.overtaken], "card": card}
    if not event.finished:
        return words
    winner = event.trick.winning.seat
    return _(_WON[winner != names.viewer]) % {"move": words, "name": names[winner]}
