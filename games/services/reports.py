"""Complaints, from the table to the moderators' queue."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet

from accounts import moderation
from accounts.limits import Limit
from accounts.models import User
from accounts.names import tidy
from games.models import ChatMessage, Report, Room
from games.services.errors import Refused

CONTEXT_LINES = 10
REPORTS = Limit("reports", most=10, seconds=3600)
DISMISSED = "dismissed"


def file(
    room: Room, reporter: User, accused: User, about: str, note: str, message: ChatMessage | None
) -> Report:
    if reporter == accused:
        raise Refused("You can’t report yourself.")
    if not REPORTS.spend(reporter.pk):
        raise Refused("You have sent many reports this hour. The moderators will see those.")
    return Report.objects.create(
        about=about,
        accused=accused,
        accused_name=accused.name,
        reporter=reporter,
        room=room,
        note=tidy(note),
        evidence=_evidence(room, accused, message),
    )


def _evidence(room: Room, accused: User, message: ChatMessage | None) -> list[dict[str, object]]:
    chat = room.chat.select_related("user")
    if message is None:
        lines = list(chat.reverse()[: 2 * CONTEXT_LINES])[::-1]
    else:
        before = list(chat.filter(pk__lt=message.pk).reverse()[:CONTEXT_LINES])[::-1]
        lines = [*before, *chat.filter(pk__gte=message.pk)[: CONTEXT_LINES + 1]]
    return [
        {
            "at": f"{line.at:%Y-%m-%d %H:%M}",
            "author": line.author,
            "text": line.text,
            "by_accused": line.user == accused,
            "reported": line == message,
        }
        for line in lines
    ]


def queue() -> QuerySet[Report]:
    return Report.objects.filter(outcome="")


@transaction.atomic
def resolve(
    moderator: User, report: Report, outcome: str, reason: str, length: timedelta | None
) -> None:
    """`outcome` is `DISMISSED`, or the kind of sanction to give."""
    if not queue().filter(pk=report.pk).update(outcome=outcome):
        raise Refused("Another moderator has already dealt with this report.")
    if outcome == DISMISSED:
        if report.accused:
            moderation.require_authority(moderator, report.accused)
        moderation.record(
            moderator, f"Dismissed report {report.pk} on {report.accused_name}", reason
        )
    elif report.accused is None:
        raise Refused("That account is gone, so the report can only be dismissed.")
    else:
        moderation.sanction(moderator, report.accused, outcome, reason, length)
