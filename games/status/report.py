"""Runs every check. The page, the dashboard, the notices and the metrics all come from here."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import Error
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from games.findings import STATUS_CHECKS, Check, Finding, State
from games.status.checks import address, backups, disk, errors, mail, services, tasks

logger = logging.getLogger(__name__)

_LABELS = {
    State.IDLE: pgettext_lazy("state of a check", "Nothing to report"),
    State.GOOD: pgettext_lazy("state of a check", "Fine"),
    State.WARNING: pgettext_lazy("state of a check", "Worth a look"),
    State.BAD: pgettext_lazy("state of a check", "Needs you"),
}


@dataclass(frozen=True)
class Row:
    check: Check
    findings: Sequence[Finding]

    @property
    def state(self) -> State:
        return max(each.state for each in self.findings)

    @property
    def label(self) -> str:
        return str(_LABELS[self.state])


def all_checks() -> list[Check]:
    added = (check for feature in STATUS_CHECKS for check in feature)
    first = backups.CHECK, disk.CHECK, mail.CHECK
    return [*first, *added, tasks.CHECK, errors.CHECK, address.CHECK, services.CHECK]


def run(check: Check, request: HttpRequest | None = None) -> Row:
    try:
        return Row(check, check.look(request))
    except (Error, OSError) as error:  # The other rows may say why.
        logger.warning("The %s check could not be made: %r", check.key, error)
        advice = _("The site’s log says why.")
        failure = Finding(State.BAD, _("This could not be checked."), advice, type(error).__name__)
        return Row(check, [failure])


def rows(request: HttpRequest | None = None) -> list[Row]:
    return [run(check, request) for check in all_checks()]


def troubles(among: Sequence[Row]) -> list[Row]:
    """The worst first."""
    return sorted((row for row in among if row.state > State.GOOD), key=lambda row: -row.state)
