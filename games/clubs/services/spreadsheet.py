"""Standings as CSV."""

import csv
import unicodedata
from collections.abc import Iterable
from io import StringIO

import regex
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.text import visible
from games.clubs.services.seasons import SeasonStanding

SEPARATORS = {"comma": ",", "semicolon": ";"}

# What a spreadsheet would take for a formula, a number, a truth value or a date, such as "May 4",
# in any of the site's languages.
_NOT_TEXT = regex.compile(
    r"""
    [\p{N}\p{P}\p{Sc}\p{Sm}] | (?:true|false|wahr|falsch|vrai|faux|verdadero|verdadeiro|falso)$
    | (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec
        |mär|mrz|mai|okt|dez|fév|avr|jui|aoû|déc|ene|abr|ago|dic|fev|set|out)\p{L}*[\s./-]*\d
    """,
    regex.IGNORECASE | regex.VERBOSE,
)


def as_text(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet would interpret, as quotes won't do."""
    return f"'{name}" if _NOT_TEXT.match(unicodedata.normalize("NFKC", visible(name))) else name


def readers_separator() -> str:
    """Where the comma is the decimal mark, spreadsheets split at semicolons."""
    return "semicolon" if get_format("DECIMAL_SEPARATOR") == "," else "comma"


def write(standings: Iterable[SeasonStanding], separator: str = "") -> bytes:
    """`separator` is a key of `SEPARATORS`. Anything else gives commas."""
    text = StringIO()
    writer = csv.writer(
        text, delimiter=SEPARATORS.get(separator, ","), quoting=csv.QUOTE_NONNUMERIC
    )
    # The name comes first, where its quotes hold even for a spreadsheet that splits at semicolons.
    wins = pgettext("how many", "Wins")
    writer.writerow([_("Player"), _("Rank"), _("Points"), wins, _("Matches"), _("Average")])
    writer.writerows(
        [as_text(row.person.name), row.rank, row.points, row.wins, row.matches, row.average]
        for row in standings
    )
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel guesses another encoding.
