"""Names: any script is welcome, but nothing invisible or misleading."""

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from accounts.likeness import look_alike, name_key
from accounts.text import SHAPERS, graphemes, tidy, visible

MAX_LENGTH = 20  # As a reader counts.
MAX_CODE_POINTS = 40  # As a database counts. Every column that takes a name holds this many.
_MAX_TYPED = 200

ANONYMOUS = gettext_noop("Anonymous")  # In place of a deleted account's name.

_STAFF_TITLES = ("Admin", "Administrator", "Moderator")  # Misleading even as one word of a name.
_STAFF_NAMES = (*_STAFF_TITLES, "Admins", "Moderators", "Mod", "Staff")

_WORD = regex.compile(r"[\p{L}\p{M}]+")
_USERNAME = regex.compile(rf"[\p{{L}}\p{{M}}\p{{N}}\p{{XID_Continue}}{SHAPERS}.@+-]+")


def clean_name(typed: str) -> str:
    """The name to store, if what was typed makes one."""
    name = tidy(typed) if len(typed) <= _MAX_TYPED else typed
    validate_name(name)
    return name


def validate_name(name: str) -> None:
    """For a name that is being chosen. Stored names are never held to it."""
    _validate_length(name)
    if not name_key(name):
        raise ValidationError(_("Use at least one letter, digit or symbol."))
    if any(look_alike(name, word) for word in ("You", _("You"))):
        raise ValidationError(_("The table says “You” to each player, so choose another name."))
    if any(look_alike(name, word) for word in (ANONYMOUS, _(ANONYMOUS))):
        raise ValidationError(_("“Anonymous” marks a deleted account, so choose another name."))
    if _looks_like_staff(name):
        raise ValidationError(_("That looks like the site’s staff, so choose another name."))


def _validate_length(name: str) -> None:
    # Reading a huge text would hold up every table in the process.
    length = len(graphemes(name)) if len(name) <= _MAX_TYPED else len(name)
    if length > MAX_LENGTH:
        message = ngettext(
            "Use at most %(most)d character; this has %(length)d.",
            "Use at most %(most)d characters; this has %(length)d.",
            MAX_LENGTH,
        )
        raise ValidationError(message % {"most": MAX_LENGTH, "length": length})
    if len(name) > MAX_CODE_POINTS:
        raise ValidationError(_("Emoji and accents take extra room, so use a shorter name."))


def _looks_like_staff(name: str) -> bool:
    words = _WORD.findall(visible(name))
    return any(look_alike(name, staff) for staff in _STAFF_NAMES) or any(
        look_alike(word, title) for word in words for title in _STAFF_TITLES
    )


def validate_username(name: str) -> None:
    validate_name(name)
    validate_username_characters(name)


def validate_username_characters(name: str) -> None:
    """A username is also typed to sign in, and stands in addresses."""
    if not _USERNAME.fullmatch(name) or not tidy(name):
        raise ValidationError(_("Use letters and digits, with - or _ in place of a space."))
