"""Room codes: six characters that survive being read aloud or typed on a phone."""

import re
import secrets
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

import disarm

from accounts.text import visible

LENGTH = 6
# Of each set of look-alikes (0 O, 1 I L, 2 Z, 5 S, 8 B, U V), at most one is left.
ALPHABET = "ABCDEFGHJKMNPQRSTVWXY234679"

_MAX_TEXT = 2000
_IN_LINK = re.compile(rf"/r/([a-z0-9]{{{LENGTH}}})(?![a-z0-9])", re.IGNORECASE)
_WORD = re.compile(r"[A-Za-z0-9]+")
_LABELS = ("code", "room")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(text: str) -> str:
    """The code in whatever was typed or pasted: ` ab c-23d `, a sentence, or a whole invitation.

    Empty if there is none, or more than one.
    """
    text = unicodedata.normalize("NFKC", visible(unquote(text[:_MAX_TEXT])))
    codes = {code.upper() for code in _IN_LINK.findall(text)} or _alone(text) or _in_sentence(text)
    return codes.pop() if len(codes) == 1 else ""


def as_meant(typed: str) -> str:
    """A code of any length, without its gaps and in plain capitals."""
    letters = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed))
    # A Russian or Greek keyboard has letters that look just like ours.
    return disarm.normalize_confusables(letters.upper()).upper()


def _alone(text: str) -> set[str]:
    code = as_meant(text)
    return {code} if len(code) == LENGTH else set()


class _Candidate(NamedTuple):
    code: str
    places: range  # Of its words in the sentence.
    is_labelled: bool
    stands_out: bool  # By a digit or by capitals, unlike "thanks".


def _in_sentence(text: str) -> set[str]:
    found: list[_Candidate] = []
    taken: set[int] = set()
    # In "code abc 234 see you", the 234 belongs to the likelier reading.
    likeliest_first = sorted(
        _candidates(_WORD.findall(text)),
        key=lambda each: (not each.stands_out, len(each.places) > 1, not each.is_labelled),
    )
    for each in likeliest_first:
        if taken.isdisjoint(each.places):
            taken.update(each.places)
            found.append(each)
    standing_out = {each.code for each in found if each.stands_out}
    return standing_out or {each.code for each in found if each.is_labelled}


def _candidates(words: list[str]) -> Iterator[_Candidate]:
    for start in range(len(words)):
        before = [word.lower() for word in words[max(0, start - 2) : start] if word.lower() != "is"]
        is_labelled = bool(before) and before[-1] in _LABELS
        for end in range(start + 1, min(start + LENGTH, len(words)) + 1):
            groups = words[start:end]
            if _could_be_code(groups, is_labelled):
                typed = "".join(groups)
                stands_out = not typed.isalpha() or (typed.isupper() and len(groups) == 1)
                yield _Candidate(typed.upper(), range(start, end), is_labelled, stands_out)


def _could_be_code(groups: list[str], is_labelled: bool) -> bool:
    typed = "".join(groups)
    if len(typed) != LENGTH:
        return False
    if set(typed.upper()) <= set(ALPHABET):
        return is_labelled or len({len(group) for group in groups}) == 1
    # A miscopied code counts too, so that the answer can say that no room has it.
    return len(groups) == 1 and typed.isupper() and not typed.isalpha()
