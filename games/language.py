"""Translation that is fast enough for a live table.

Django takes as long to find the active language as a table takes to build a sentence, and a move
needs a hundred look-ups. So a socket names its language here, and each look-up is made once.
"""

import re
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import lru_cache, reduce, wraps
from typing import TypeVar, TypeVarTuple

import disarm
from django.conf import settings
from django.utils import translation
from django.utils.functional import Promise
from django_stubs_ext import StrOrPromise

from games.engine.text import Sentence

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_chosen: ContextVar[str] = ContextVar("language", default="")
_I_SOUND = re.compile("[ií]|h[ií](?![ae])", re.IGNORECASE)


def current() -> str:
    """The language chosen by `in_language`, or else the request's."""
    return _chosen.get() or translation.get_language() or settings.LANGUAGE_CODE


def in_language(language: str, work: Callable[..., T], *arguments: object) -> T:
    token = _chosen.set(language)
    try:
        return work(*arguments)
    finally:
        _chosen.reset(token)


def cached_by_language(size: int | None) -> Callable[[Callable[[*Ts], T]], Callable[[*Ts], T]]:
    """`lru_cache`, for a function whose result also depends on the current language."""

    def decorate(function: Callable[[*Ts], T]) -> Callable[[*Ts], T]:
        cached: Callable[..., T] = lru_cache(size)(lambda _code, *arguments: function(*arguments))

        @wraps(function)
        def look_up(*arguments: *Ts) -> T:
            return cached(_chosen.get() or current(), *arguments)

        return look_up

    return decorate


def gettext(text: str) -> str:
    return _look_up(_chosen.get() or current(), text)


def pgettext(context: str, text: str) -> str:
    return _look_up(current(), text, context=context)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _look_up(current(), singular, plural, count)


@lru_cache(maxsize=4096)
def _look_up(language: str, text: str, plural: str = "", count: int = 0, context: str = "") -> str:
    with translation.override(language):
        if context:
            return translation.pgettext(context, text)
        if plural:
            return translation.ngettext(text, plural, count)
        return text and translation.gettext(text)


def translate(text: StrOrPromise) -> str:
    """Text that was marked earlier: lazily, or without Django (games/engine/text.py)."""
    if isinstance(text, Promise):
        with translation.override(current()):
            return str(text)
    if not isinstance(text, Sentence):
        return gettext(text)
    values = {k: translate(v) if isinstance(v, Sentence) else v for k, v in text.values.items()}
    return _look_up(current(), text.template, context=text.context) % values


def listed(names: Iterable[str]) -> str:
    """Join names into a list such as "Jo, Mina and Otto", in the current language."""
    *earlier, last = [*names] or [""]
    if not earlier:
        return last
    # Translators: between two names of a list, other than the last two.
    words = gettext("%(names)s, %(name)s")
    joined = reduce(lambda so_far, name: words % {"names": so_far, "name": name}, earlier)
    if _I_SOUND.match(last):
        # Translators: as in "Jo and Inés", where Spanish turns "y" into "e".
        words = pgettext("before the sound i", "%(names)s and %(name)s")
    else:
        words = gettext("%(names)s and %(name)s")
    return words % {"names": joined, "name": last}


def signed(number: object) -> str:
    """Write a number with a typographic minus sign."""
    return str(number).replace("-", "−")


def alphabetical(name: str) -> tuple[str, str]:
    """A sort key for names. Case and accents only break ties, and Chinese sorts by pinyin."""
    letters = name.casefold()
    if current() == "es":
        letters = letters.replace("ñ", "n~")  # A letter of its own, after every n.
    return disarm.search_key(letters), name
