"""Explains to a person why a file is not a match record, in sentences that can be translated."""

import json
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


def explain_bad_shape(error: Exception) -> Sentence:
    """Reword msgspec's validation error for someone who edits JSON by hand."""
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


def explain_bad_json(error: ValueError | RecursionError) -> str:
    """Say where the parser stopped, and give the likeliest cause."""
    if isinstance(error, RecursionError):
        return gettext_noop("This file is nested too deeply to be a match record.")
    if not isinstance(error, json.JSONDecodeError):
        return gettext_noop("This file holds a number too long for a match record.")
    words = gettext_noop("This file is not JSON: line %(line)d, column %(column)d. %(cause)s")
    return sentence(words, line=error.lineno, column=error.colno, cause=sentence(_cause(error)))


def _cause(error: json.JSONDecodeError) -> str:
    text, rest = error.doc.strip(), error.doc[error.pos :]
    in_string = error.msg.startswith(("Invalid control", "Unterminated"))
    if not text:
        return gettext_noop("It is empty. Download the match again.")
    if rest.startswith(("`", "~~~")):
        return gettext_noop("It is inside a code fence. Remove the backticks around it.")
    if text.startswith(("<", "%PDF", "{\\rtf")):
        return gettext_noop(
            "It is a web page or a document. Use Download on the match’s page instead."
        )
    if rest.startswith(tuple("“”„‘’«")) or (in_string and "”" in text):
        return gettext_noop(
            "It has curly quotes, as a chat app makes. Change them back to straight ones."
        )
    if not text.startswith(("{", "[")):
        return gettext_noop("A record starts with a curly bracket. Remove any words before it.")
    if error.msg == "Extra data":
        return gettext_noop("The record ends there, and more follows. Remove the rest.")
    if rest[:1].isspace() and not in_string:
        return gettext_noop(
            "It has special spaces, as a web page makes. Use the downloaded file itself."
        )
    if error.msg.startswith("Unterminated") or not set(rest) & set("}]"):
        return gettext_noop("It is cut off. Download or copy the whole of it again.")
    return gettext_noop("Look there for a missing or spare comma, quote or bracket.")
