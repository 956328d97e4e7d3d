"""How any package tells people that something has happened. A feature stores and delivers it.

Call `notify` and `withdraw` in the transaction that causes them.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Protocol

from django.dispatch import Signal
from django_stubs_ext import StrOrPromise

from accounts.models import User
from config.runtime.hooks import Hook


class Notice(Protocol):
    @property
    def user(self) -> User: ...  # Its reader.
    @property
    def sender(self) -> User | None: ...
    @property
    def about(self) -> int: ...
    @property
    def facts(self) -> Mapping[str, Any]: ...


@dataclass(frozen=True)
class Topic:
    """What a person switches on or off. These are the defaults, for the ways besides the inbox."""

    key: str
    label: StrOrPromise
    push: bool = False
    mail: bool = False
    is_fleeting: bool = False  # Over before a mail would go, so mail isn't offered.
    concerns: Callable[[User], bool] | None = None  # Who is shown its switches, if not everyone.


@dataclass(frozen=True)
class NoticeKind:
    key: str  # It is stored.
    topic: Topic
    # One plain sentence, in the active language and time zone, made each time that it is shown or
    # sent. `None` if it is out of date, which clears it.
    word: Callable[[Notice], str | None]
    is_urgent: bool = False  # People are waiting for its reader, so it is pushed before others.
    outlasts_sender: bool = False  # It stays, with no sender, when their account is deleted.


NOTICE_KINDS = Hook[Sequence[NoticeKind]]("notice_kinds")

notified = Signal()  # With the arguments of `notify`.
withdrawn = Signal()  # With those of `withdraw`.


def notify(
    kind: NoticeKind,
    user_ids: Collection[int],
    *,
    about: int,
    path: str,
    occasion: str = "",
    by: User | None = None,
    facts: Mapping[str, Any] | None = None,
    expires_at: datetime | None = None,
) -> None:
    """Tell each person once for each kind, `about` and `occasion`, however often this is called.

    `about` is the id of the row that caused it, and `path` the page where it can be acted on. A new
    occasion replaces their earlier one. Bots, banned people, `by` and whoever mutes or blocks `by`
    are left out, as is everyone while `by` is muted or banned. `facts` are JSON, and hold no names.
    """
    details = {"path": path, "occasion": occasion, "facts": facts or {}, "expires_at": expires_at}
    notified.send(NoticeKind, kind=kind, user_ids=user_ids, about=about, by=by, **details)


def withdraw(*kinds: NoticeKind, about: int, user_ids: Collection[int] | None = None) -> None:
    """Clear what has been dealt with or no longer holds, for these people or else for everyone."""
    withdrawn.send(NoticeKind, kinds=kinds, about=about, user_ids=user_ids)
