"""Why some JSON is not a record: msgspec's English, as sentences that can be translated."""

import re

from games.engine.text import Sentence, gettext_noop, sentence

_MISSING = re.compile(r'Object missing required field (".+")')
_MISTYPED = re.compile(r'Expected "(\w+).*", got ".+"')
_WANTED = {
    "int": gettext_noop("This is not a match record: %(place)s must be a whole number."),
    "str": gettext_noop("This is not a match record: %(place)s must be text, in quotes."),
    "array": gettext_noop(
        "This is not a match record: %(place)s must be a list, in square brackets."
    ),
    "object": gettext_noop(
        "This is not a match record: %(place)s must be an object, in curly brackets."
    ),
}


def plainly(error: Exception) -> Sentence:
    """For someone who edits JSON by hand."""
    fault, _, place = str(error).replace("`$.", "`").replace("`", '"').partition(" - at ")
    if missing := _MISSING.fullmatch(fault):
        words = (
            gettext_noop("This is not a match record: it has no %(key)s, at %(place)s.")
            if place
            else gettext_noop("This is not a match record: it has no %(key)s.")
        )
        return sentence(words, key=missing[1], place=place)
    if place and (mistyped := _MISTYPED.fullmatch(fault)) and mistyped[1] in _WANTED:
        return sentence(_WANTED[mistyped[1]], place=place)
    return sentence(gettext_noop("This is not a match record: part of it can’t be read."))
