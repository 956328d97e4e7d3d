"""Lets a scene that was written in English be played in another language."""

import re
from functools import cache, partial

import polib

from tests.support.catalogs import DOMAINS, path_of

_VALUE = re.compile(r"%\((\w+)\)[sd]")


def visits_in(language, visit):
    def open_browser(*arguments, **options):
        person = visit(*arguments, locale=language, **options)
        person.reads = partial(_pattern, language)
        return person

    return open_browser


@cache
def _messages(language):
    pairs = []
    for entry in (e for domain in DOMAINS for e in polib.pofile(path_of(language, domain))):
        for english in filter(None, (entry.msgid, entry.msgid_plural)):
            pairs += [(english, each) for each in entry.msgstr_plural.values() or [entry.msgstr]]
    return [tuple(re.sub(r"<.*?>", "", text) for text in pair) for pair in pairs]


def _pattern(language, text, whole=False):
    """What any message becomes that is this text, or holds it. A user's words stay as they are."""
    found, fitting = [_escape(text)], []
    for english, translated in _messages(language):
        words = len(_VALUE.sub("", english).strip(" .:·"))
        if words > 1 and (values := _fit(english, text)):
            fitting.append((words, _fill(translated, values.groupdict())))
        elif text in english and not whole:
            found.append(_fill(translated, {}))
    # "Play again" also fits "Play %(card)s", whose translation may be another button's name.
    most = max((words for words, _each in fitting), default=0)
    # "%(browser)s on %(system)s" fits nearly anything, so it yields to any longer message.
    found += [each for words, each in fitting if words == most or (words > 2 and not whole)]
    return re.compile(f"^(?:{'|'.join(found)})$" if whole else "|".join(found))


def _fit(english, text):
    parts, named = _VALUE.split(english), set()
    parts[::2] = map(re.escape, parts[::2])
    for index in range(1, len(parts), 2):
        name = parts[index]
        parts[index] = ".+" if name in named else f"(?P<{name}>.+)"
        named.add(name)
    return re.fullmatch("".join(parts), text)


def _fill(translated, values):
    parts = _VALUE.split(translated)
    parts[::2] = map(_escape, parts[::2])
    parts[1::2] = [values[name] if values.get(name, "").isdigit() else ".+" for name in parts[1::2]]
    return "".join(parts)


def _escape(text):
    return re.sub(r"\\?\s", r"\\s*", re.escape(text))
