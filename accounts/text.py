"""Cleans typed text of invisible characters."""

import unicodedata

import disarm
import regex

# Unicode gives these no property that says so, but fonts draw nothing for them.
_BLANKS = (
    r"\N{BRAILLE PATTERN BLANK}\N{MUSICAL SYMBOL NULL NOTEHEAD}\N{OBJECT REPLACEMENT CHARACTER}"
    r"\U00013441\U00013442"  # Egyptian blanks, whose names Python 3.11 lacks.
)
_UNSEEN = rf"\p{{Default_Ignorable_Code_Point}}\p{{Cc}}\p{{Cf}}\p{{Cs}}\p{{NChar}}{_BLANKS}"
# Unseen too, but they choose the shape of the letter or emoji before them.
SHAPERS = r"\p{Join_Control}\p{Variation_Selector}\N{MONGOLIAN VOWEL SEPARATOR}"
_FLAG_TAGS = r"\U000E0020-\U000E007F"

_USELESS = regex.compile(rf"[[{_UNSEEN}]--[{SHAPERS}{_FLAG_TAGS}\p{{White_Space}}]]+", regex.V1)
_SURPLUS = regex.compile(
    rf"""
    (?<!\S) [\p{{M}}{SHAPERS}]+                   # With nothing to sit on.
    | (?<=[A-Za-z]) [{SHAPERS}]+ (?![^ -~])       # Plain letters have no other shapes.
    | [{SHAPERS}]{{2}} \K [{SHAPERS}]+            # An emoji needs two in a row at most.
    """,
    regex.VERBOSE,
)
# More than any script stacks. Normalising takes quadratic time over a longer pile.
_PILE = regex.compile(r"(\p{M}{10})\p{M}+")
_ANY_UNSEEN = regex.compile(f"[[{_UNSEEN}]--[{_FLAG_TAGS}]]+", regex.V1)
_GRAPHEME = regex.compile(r"\X")


def tidy(text: str) -> str:
    """Return the text on one line, or "" if it looks blank. Emoji and joined scripts stay whole."""
    text = disarm.strip_tags(_USELESS.sub("", " ".join(text.split())))  # It spares real flags.
    text = _PILE.sub(r"\1", _SURPLUS.sub("", text))
    return unicodedata.normalize("NFC", " ".join(text.split()))


def visible(text: str) -> str:
    """Return only the characters that are drawn, including flags."""
    return _ANY_UNSEEN.sub("", tidy(text))


def graphemes(text: str) -> list[str]:
    """Split into characters as a reader counts them: a flag is one, as is a letter with marks."""
    return _GRAPHEME.findall(text)
