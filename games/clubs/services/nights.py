"""Planning game nights, and saying whether you will come."""

from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import clock
from games.clubs.models import Answer, Club, Member, Night, Role
from games.clubs.services.changes import acting
from games.clubs.services.seasons import Roll
from games.services.errors import Refused
from games.services.grouping import grouped
from games.services.person import Person

MAX_NIGHTS = 20  # That are still to come.
KEPT = timedelta(days=90)  # In the calendar feed.


class Upcoming(NamedTuple):
    night: Night
    day: date
    starts_at: datetime
    coming: list[Person]
    not_coming: list[Person]
    own_answer: bool | None


def kept(club: Club) -> QuerySet[Night]:
    recent = Q(day__gt=clock.now_datetime().date() - KEPT)
    return club.nights.filter(recent | Q(is_weekly=True)).order_by("pk")


def _next_days(club: Club) -> dict[Night, date]:
    now = clock.now_datetime()
    return {night: day for night in kept(club) if (day := night.next_day(now))}


def upcoming(viewer: Member, roll: Roll) -> list[Upcoming]:
    days = _next_days(viewer.club)
    answers = grouped(Answer.objects.filter(night__in=days, member__in=roll), "night_id")
    found = []
    for night, day in days.items():
        said = {each.member_id: each.is_coming for each in answers[night.pk] if each.day == day}
        yes, no = ([roll[pk][1] for pk in said if said[pk] == word] for word in (True, False))
        start = night.start_on(day).astimezone(UTC)  # Which mends a time that the clocks skip.
        found.append(Upcoming(night, day, start, yes, no, said.get(viewer.pk)))
    return sorted(found, key=lambda each: each.starts_at)


def save(organiser: Member, night: Night) -> None:
    """A new one, or a change. Answers stand unless the day changes."""
    with acting(organiser, Role.ORGANISER) as club:
        if night.pk:
            night.revision = find(club, night.pk).revision + 1
        if len(_next_days(club).keys() - ({night} if night.pk else set())) >= MAX_NIGHTS:
            words = ngettext(
                "A club can have %(count)d game night coming up. Cancel it first.",
                "A club can have %(count)d game nights coming up. Cancel one first.",
                MAX_NIGHTS,
            )
            raise Refused(words % {"count": MAX_NIGHTS})
        night.club, night.changed_at = club, clock.now_datetime()
        night.save()
        club.nights.exclude(pk__in=kept(club)).delete()


def cancel(organiser: Member, night_id: int) -> None:
    with acting(organiser, Role.ORGANISER) as club:
        club.nights.filter(pk=night_id).delete()


def answer(member: Member, night_id: int, day: date, *, is_coming: bool) -> None:
    """`day` is the one that their page showed."""
    with acting(member) as club:
        night = find(club, night_id)
        if night.next_day(clock.now_datetime()) != day:
            raise Refused(_("That game night is over or has moved. Look at its date again."))
        night.answers.update_or_create(member=member, defaults={"day": day, "is_coming": is_coming})


def find(club: Club, night_id: int) -> Night:
    if night := club.nights.filter(pk=night_id).first():
        return night
    raise Refused(_("That game night has been cancelled."))
