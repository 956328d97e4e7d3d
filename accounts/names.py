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

# People at one table read different languages, so each language's words are kept from everyone.
_YOU = ("You", "Du", "Tú", "Toi", "Você", "你")
_DELETED = (ANONYMOUS, "Anonym", "Anónimo", "Anonyme", "Anônimo", "匿名")
_STAFF_TITLES = (  # Misleading even as one word of a name.
    *("Admin", "Administrator", "Administrador", "Administrateur", "管理员"),
    *("Moderator", "Moderador", "Modérateur", "版主"),
)
_STAFF_NAMES = (
    *(*_STAFF_TITLES, "Admins", "Moderators", "Mod", "Staff"),
    *("Moderation", "Moderación", "Modération", "Moderação"),
)

_WORD = regex.compile(r"[\p{L}\p{M}]+")
_USERNAME = regex.compile(rf"[\p{{L}}\p{{M}}\p{{N}}\p{{XID_Continue}}{SHAPERS}.@+-]+")


def clean_name(typed: str) -> str:
    """Tidy and validate a typed name, and return what to store."""
    name = tidy(typed) if len(typed) <= _MAX_TYPED else typed
    validate_name(name)
    return name


def validate_name(name: str) -> None:
    """Check a name that is being chosen. Stored names are never checked again."""
    _validate_length(name)
    if not name_key(name):
        raise ValidationError(_("Use at least one letter, digit or symbol."))
    if word := _resembled(name, _YOU):
        message = _("The table says “%(word)s” to players, so choose another name.")
        raise ValidationError(message % {"word": word})
    if word := _resembled(name, _DELETED):
        message = _("“%(word)s” marks a deleted account, so choose another name.")
        raise ValidationError(message % {"word": word})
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


def _resembled(name: str, reserved: tuple[str, ...]) -> str | None:
    return next((word for word in reserved if look_alike(name, word)), None)


def _looks_like_staff(name: str) -> bool:
    has_a_title = any(_resembled(word, _STAFF_TITLES) for word in _WORD.findall(visible(name)))
    return has_a_title or bool(_resembled(name, _STAFF_NAMES))


def validate_username(name: str) -> None:
    validate_name(name)
    validate_username_characters(name)


def validate_username_characters(name: str) -> None:
    """Allow only characters that can be typed to sign in and can stand in a URL."""
    if not _USERNAME.fullmatch(name) or not tidy(name):
        raise ValidationError(_("Use letters and digits, with - or _ in place of a space."))
