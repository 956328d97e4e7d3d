"""A record's file as JSON data, or else the likeliest reason that it isn't."""

import codecs
import json

from games.engine.text import gettext_noop, sentence

MAX_BYTES = 5_000_000


class BadRecord(Exception):
    """A record that can't be read or played. `place` is (round, move) if a move is at fault.

    Its message, `args[0]`, is English that `games.language.translate` can translate.
    """

    def __init__(self, message: str, place: tuple[int, int] | None = None) -> None:
        super().__init__(message)
        self.place = place


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# Byte by byte, as detectors take one stray byte to mean that every name is in Windows-1252.
codecs.register_error("windows-1252", _as_windows_1252)


def read_json(content: bytes) -> object:
    if content.startswith(b"PK\x03\x04"):
        raise BadRecord(
            gettext_noop(
                "This is a zip file, such as “Download all” makes. "
                "Unzip it, and choose one of the .json files inside."
            )
        )
    if len(content) > MAX_BYTES:
        raise BadRecord(
            gettext_noop("This file is over 5 MB, which is too large for a match record.")
        )
    try:
        return json.loads(content.decode(json.detect_encoding(content), "windows-1252"))
    except json.JSONDecodeError as error:
        words = gettext_noop("This file is not JSON: line %(line)d, column %(column)d. %(cause)s")
        cause = sentence(_cause(error))
        raise BadRecord(
            sentence(words, line=error.lineno, column=error.colno, cause=cause)
        ) from None
    except RecursionError:
        raise BadRecord(
            gettext_noop("This file is nested too deeply to be a match record.")
        ) from None
    except ValueError:
        raise BadRecord(
            gettext_noop("This file holds a number too long for a match record.")
        ) from None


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
