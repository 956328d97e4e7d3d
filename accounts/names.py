"""Names: any script is welcome, but nothing invisible or misleading."""

import re
import unicodedata

from django.core.exceptions import ValidationError

MAX_LENGTH = 20

# Persian, Indic scripts and emoji need these two, though they have no shape of their own.
_JOINERS = "\u200c\u200d"
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def tidy(text: str) -> str:
    """Text on one line, without control characters or direction overrides."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(char for char in spaced if char in _JOINERS or _is_visible(char)).strip()


def _is_visible(char: str) -> bool:
    return unicodedata.category(char) not in ("Cc", "Cf", "Cs") and char not in _BLANK_LETTERS


def name_key(name: str) -> str:
    """What is left of a name without its case, width, spaces and punctuation."""
    folded = unicodedata.normalize("NFKC", tidy(name)).casefold()
    kept = (char for char in folded if unicodedata.category(char)[0] in "LMNS")
    return "".join(char for char in kept if not "\ufe00" <= char <= "\ufe0f")


def validate_name(name: str) -> None:
    if len(name) > MAX_LENGTH:
        raise ValidationError(f"Use at most {MAX_LENGTH} characters; this has {len(name)}.")
    if not name_key(name):
        raise ValidationError("Use at least one letter, digit or symbol.")
    if name_key(name) == "you":
        raise ValidationError("The table says “You” to each player, so choose another name.")


def validate_username(name: str) -> None:
    """A username is also typed to sign in, and stands in addresses."""
    validate_name(name)
    if not re.fullmatch(r"[\w.@+-]+", name):
        raise ValidationError("Use letters and digits, with - or _ in place of a space.")
