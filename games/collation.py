"""Putting names in the order that their reader expects."""

import disarm

from games import language


def alphabetical(name: str) -> tuple[str, str]:
    """A sort key. Case and accents only break ties, and Chinese goes by its pinyin."""
    letters = name.casefold()
    if language.current() == "es":
        letters = letters.replace("ñ", "n~")  # A letter of its own, after every n.
    return disarm.search_key(letters), name
