"""Reasons that the site offers a moderator. Each is stored as a key, its English."""

from django.utils.translation import gettext, gettext_noop

MESSAGE = gettext_noop("A message of yours was not acceptable here.")
NAME = gettext_noop("Your name is not acceptable here.")
BEHAVIOUR = gettext_noop("Your behaviour was spoiling the game for others.")
NOTHING = gettext_noop("Nothing to act on.")

_ALL = (MESSAGE, NAME, BEHAVIOUR, NOTHING)


def to_store(typed: str) -> str:
    """The key of a reason that was sent back as it was offered, or else the moderator's words."""
    return next((key for key in _ALL if gettext(key).split() == typed.split()), typed)


def to_show(stored: str) -> str:
    """In the reader's language. A moderator's own words are never translated."""
    return gettext(stored) if stored in _ALL else stored
