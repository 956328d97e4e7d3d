"""A language that reads as English, with unseen brackets around all that it has translated.

Playwright passes over both brackets, so the tour of screens can be taken in it.
"""

import re
from pathlib import Path

import allauth
import django
import polib

CODE = "en-xa"
# In this order, as Chromium wraps a line that ends in a soft hyphen.
OPEN, CLOSE = "\N{SOFT HYPHEN}", "\N{ZERO WIDTH SPACE}"
_NOT_WORDS = re.compile(r"(%\(\w+\)[.\d]*[sdf]|%[sd]|\{\w*\}|<[^>]*>)")


def translated(text):
    """Values stay outside the brackets, so that an unmarked one is still found."""
    pieces = _NOT_WORDS.split(text)
    pieces[::2] = [f"{OPEN}{words}{CLOSE}" if words.strip() else words for words in pieces[::2]]
    return "".join(pieces)


def build(templates, folder):
    """Compiles it into the folder, with the messages of Django and allauth."""
    (messages := folder / "en_XA/LC_MESSAGES").mkdir(parents=True)
    libraries = [Path(package.__file__).parent for package in (django, allauth)]
    for domain in ("django", "djangojs"):
        theirs = (po for path in libraries for po in path.glob(f"**/en/LC_MESSAGES/{domain}.po"))
        _compile([templates[domain], *theirs], messages / f"{domain}.mo")
    return folder


def _compile(sources, target):
    entries = {(e.msgctxt, e.msgid): e for source in sources for e in polib.pofile(source)}
    catalog = polib.POFile()
    catalog.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    for entry in entries.values():
        entry.flags = []
        if entry.msgid_plural:
            entry.msgstr_plural = {0: translated(entry.msgid), 1: translated(entry.msgid_plural)}
        else:
            entry.msgstr = translated(entry.msgid)
        catalog.append(entry)
    catalog.save_as_mofile(target)
