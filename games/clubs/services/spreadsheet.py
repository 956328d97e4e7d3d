"""Standings as CSV."""

import csv
import unicodedata
from collections.abc import Iterable
from io import StringIO

import regex
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.text import visible
from games.clubs.services.seasons import Standing

# What a spreadsheet would take for a formula, a number, a truth value or a date, such as "May 4".
_NOT_TEXT = regex.compile(
    r"""
    [\p{N}\p{P}\p{Sc}\p{Sm}] | (?:true|false)$
    | (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\p{L}*[\s./-]*\d
    """,
    regex.IGNORECASE | regex.VERBOSE,
)


def as_text(name: str) -> str:
    """Quotes don't stop a spreadsheet from interpreting a cell, but an apostrophe does."""
    return f"'{name}" if _NOT_TEXT.match(unicodedata.normalize("NFKC", visible(name))) else name


def write(standings: Iterable[Standing]) -> bytes:
    text = StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    # The name comes first, where its quotes hold even for a spreadsheet that splits at semicolons.
    wins = pgettext("how many", "Wins")
    writer.writerow([_("Player"), _("Rank"), _("Points"), wins, _("Matches"), _("Average")])
    writer.writerows(
        [as_text(row.person.name), row.rank, row.points, row.wins, row.matches, row.average]
        for row in standings
    )
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel guesses another encoding.
