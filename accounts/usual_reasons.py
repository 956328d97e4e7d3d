"""The standard reasons that a moderator is offered. Each is stored in English."""

from django.utils.translation import gettext, gettext_noop

MESSAGE = gettext_noop("A message of yours was not acceptable here.")
NAME = gettext_noop("Your name is not acceptable here.")
BEHAVIOUR = gettext_noop("Your behaviour was spoiling the game for others.")
NOTHING = gettext_noop("Nothing to act on.")

_ALL = (MESSAGE, NAME, BEHAVIOUR, NOTHING)


def to_store(typed: str) -> str:
    """Return a standard reason in English, or else the moderator's own words."""
    return next((key for key in _ALL if gettext(key).split() == typed.split()), typed)


def to_show(stored: str) -> str:
    """Translate a standard reason. A moderator's own words are never translated."""
    return gettext(stored) if stored in _ALL else stored
