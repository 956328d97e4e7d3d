"""Decides whether two names read the same.

One key is not enough. "Ian" is "IAN" by case and "lan" by shape, so a key that joined all three
would also make "Ali" of "All". Both keys are stored: a change to either needs a migration.
"""

import unicodedata
from functools import lru_cache

import disarm
import regex

from accounts.text import visible

# The dot of an i hides a second one.
_UNREAD = regex.compile(r"[^\p{L}\p{M}\p{N}\p{S}]+|(?<=\p{Soft_Dotted})\N{COMBINING DOT ABOVE}")
# As in "ADMlN" and "Adm1n", but not in "Al" or "Sam1".
_STROKE_FOR_I = regex.compile(r"(?<=\p{Lu})l(?=\p{Lu})|(?<=\p{L})1(?=\p{L})")
# Only these tell Scotland's flag from Wales's, and a skeleton would drop them.
_SPELL_FLAGS = {0xE0000 + letter: letter for letter in range(ord("a"), ord("z") + 1)}


def spelling(name: str) -> str:
    """Return the name without its case, width, spaces and punctuation."""
    return _read(unicodedata.normalize("NFKC", visible(name)).casefold())


def name_key(name: str) -> str:
    """Return the spelling with look-alike letters merged. Part of a name gives part of its key."""
    return disarm.skeleton_key(spelling(name))


def name_keys(name: str) -> set[str]:
    """Return every `name_key` that the name could pass for, as a Greek nu is a v or an N."""
    latin = disarm.normalize_confusables(visible(name))
    return {name_key(each) for each in (name, latin, _STROKE_FOR_I.sub("I", latin))}


def shape_key(name: str) -> str:
    """Return a key for how the name is drawn, in which I, l and 1 are one, 0 is O and rn is m."""
    # A capital L is no such stroke, so it stays out of the folding.
    parts = _read(visible(name)).split("L")
    shape = "L".join(disarm.skeleton_key(part, digit_policy="tr39") for part in parts)
    return shape.replace("rn", "m")


@lru_cache(maxsize=4096)  # A room compares all its names at each change.
def likenesses(name: str) -> frozenset[str]:
    """Two names look alike if they share one of these."""
    return frozenset({*name_keys(name), f"shape:{shape_key(name)}"})


def look_alike(name: str, other: str) -> bool:
    return not likenesses(name).isdisjoint(likenesses(other))


def _read(text: str) -> str:
    # Before the skeleton and never after, as that turns some letters into punctuation.
    return _UNREAD.sub("", text.translate(_SPELL_FLAGS))
