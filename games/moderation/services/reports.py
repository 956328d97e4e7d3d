"""Filing players' reports, and resolving them from the moderators' queue."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts import moderation
from accounts.erasure import Aliases
from accounts.limits import Limit
from accounts.log_wording import LogKind
from accounts.models import User
from accounts.text import tidy
from games.errors import Refused
from games.models import ChatMessage, Report, Room
from games.signals import report_resolved

CONTEXT_LINES = 10
REPORTS = Limit("reports", most=10, seconds=3600)
DISMISSED = Report.Outcome.DISMISSED


class Post(NamedTuple):
    """Words that someone has published outside any room."""

    author: User
    text: str
    at: datetime
    place: str  # The name of where they stand, and its page in the admin.
    admin_path: str


def file(
    room: Room, reporter: User, accused: User, about: str, note: str, message: ChatMessage | None
) -> Report:
    return _file(reporter, accused, about, note, room, _evidence(room, accused, message))


def file_on_post(reporter: User, post: Post, note: str) -> Report:
    line = _line(post.author, post.text, post.at, by_accused=True, reported=True)
    line |= {"place": post.place, "admin_path": post.admin_path}
    return _file(reporter, post.author, Report.About.MESSAGE, note, None, [line])


@transaction.atomic
def _file(
    reporter: User,
    accused: User,
    about: str,
    note: str,
    room: Room | None,
    evidence: list[dict[str, object]],
) -> Report:
    if reporter == accused:
        raise Refused(_("You can’t report yourself."))
    reporter.lock()
    complaint = {"about": about, "accused": accused, "room": room, "note": tidy(note)}
    for earlier in reporter.reports_made.filter(outcome="", **complaint):
        if _by_accused(earlier.evidence) == _by_accused(evidence):
            return earlier
    if not REPORTS.spend(reporter.pk):
        raise Refused(_("You have sent many reports this hour. The moderators will see those."))
    return reporter.reports_made.create(accused_name=accused.name, evidence=evidence, **complaint)


def _by_accused(evidence: list[dict[str, object]]) -> list[dict[str, object]]:
    return [line for line in evidence if line["by_accused"]]


def _evidence(room: Room, accused: User, message: ChatMessage | None) -> list[dict[str, object]]:
    """Copy the chat around the complaint, and the accused's latest lines however old they are."""
    chat = room.chat.select_related("user")
    lines = set(chat.filter(user=accused).reverse()[: 2 * CONTEXT_LINES])
    if message is None:
        lines.update(chat.reverse()[: 2 * CONTEXT_LINES])
    else:
        lines.update(chat.filter(pk__lt=message.pk).reverse()[:CONTEXT_LINES])
        lines.update(chat.filter(pk__gte=message.pk)[: CONTEXT_LINES + 1])
    return [
        _line(
            line.user, line.text, line.at, by_accused=line.user == accused, reported=line == message
        )
        for line in sorted(lines, key=lambda line: line.pk)
    ]


def _line(
    author: User | None, text: str, at: datetime, *, by_accused: bool, reported: bool
) -> dict[str, object]:
    return {
        "at": f"{at:%Y-%m-%d %H:%M}",
        "author": author.name if author else "",
        "author_id": author.pk if author else None,
        "is_guest": bool(author and author.is_guest),
        "is_notice": author is None,
        "text": text,
        "by_accused": by_accused,
        "reported": reported,
    }


def open_to(moderator: User) -> QuerySet[Report]:
    """Return the reports that a moderator may read.

    Those about them or their bots are left to other staff, unless there are none.
    """
    own = Q(accused__in=[moderator, *moderator.bots.all()])
    is_alone = not moderation.staff_besides(moderator).exists()
    readable = Report.objects.filter(~own | Q(outcome="") if is_alone else ~own)
    return readable.annotate(is_about_reader=own)  # If so, they must not learn who made it.


def may_sanction(moderator: User, report: Report) -> bool:
    return report.accused is not None and moderation.has_authority(moderator, report.accused)


def may_dismiss(moderator: User, report: Report) -> bool:
    """Say who may dismiss a report. One about staff needs an admin, unless there is no other."""
    if report.accused is None or may_sanction(moderator, report):
        return True
    return not moderation.staff_besides(report.accused).filter(is_superuser=True).exists()


def queue(moderator: User) -> QuerySet[Report]:
    return open_to(moderator).filter(outcome="")


@transaction.atomic
def resolve(
    moderator: User, report: Report, outcome: str, reason: str, length: timedelta | None
) -> None:
    """Close a report. `outcome` is `DISMISSED`, or the kind of sanction to give."""
    if not queue(moderator).filter(pk=report.pk).update(outcome=outcome):
        raise Refused(_("Another moderator has already dealt with this report."))
    if outcome == DISMISSED:
        if report.accused and not may_dismiss(moderator, report):
            moderation.require_authority(moderator, report.accused)
        accused = {"name": report.accused_name, "user_id": report.accused_id}
        moderation.record(moderator, LogKind.DISMISSED_REPORT, reason, report=report.pk, **accused)
    elif report.accused is None:
        raise Refused(_("That account is gone, so the report can only be dismissed."))
    else:
        moderation.sanction(moderator, report.accused, outcome, reason, length)
    report.refresh_from_db(fields=["outcome"])
    report_resolved.send(Report, report=report, moderator=moderator)


def erase_names(user: User, aliases: Aliases) -> None:
    """Erase an account's names from reports. Its words stay, as context for others' conduct."""
    for report in Report.objects.filter(created_at__gte=aliases.since):
        is_accused = report.accused_id == user.pk
        theirs = [
            line
            for line in report.evidence
            if (
                is_accused
                if line["by_accused"]
                else aliases.match(line["author"], line.get("author_id"))
            )
        ]
        for line in theirs:
            line["author"] = ""
        if theirs:
            report.save(update_fields=["evidence"])
    user.reports_against.update(accused_name="")
