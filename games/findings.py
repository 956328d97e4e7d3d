"""How any package says whether a part of the site is well. A feature shows it to the admins."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum

from django.http import HttpRequest
from django_stubs_ext import StrOrPromise

from config.runtime.hooks import Hook


class State(IntEnum):
    """The worst is the greatest."""

    IDLE = 0  # Off on purpose, or not tried yet.
    GOOD = 1
    WARNING = 2
    BAD = 3  # Admins are notified.


@dataclass(frozen=True)
class Finding:
    """Whole sentences in the active language, with no secret in them."""

    state: State
    text: str
    advice: str = ""
    quote: str = ""  # A path, or what a server or a program said.


@dataclass(frozen=True)
class Check:
    key: str  # It is stored, and labels a metric.
    title: StrOrPromise
    # It must be quick, and change nothing. It is given the admin's request, if there is one.
    look: Callable[[HttpRequest | None], Sequence[Finding]]


STATUS_CHECKS = Hook[Sequence[Check]]("status_checks")
