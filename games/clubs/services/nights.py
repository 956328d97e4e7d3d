"""Planning game nights, and saying whether you will come."""

from collections.abc import Collection
from copy import copy
from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import clock
from games.clubs.models import Answer, Club, Member, Night, Role
from games.clubs.models.night import WEEK
from games.clubs.notices import nights as notices
from games.clubs.services.changes import acting
from games.clubs.services.seasons import Roster
from games.errors import Refused
from games.grouping import grouped
from games.person import Person

MAX_NIGHTS = 20  # That are still to come.
PAST_IN_CALENDAR = 500  # Events. The weeks of a night between two changes are one.

_PLAN = ("name", "note", "day", "time", "zone", "is_weekly")


class Upcoming(NamedTuple):
    night: Night
    starts_at: datetime
    moved_from: datetime | None
    coming: list[Person]
    not_coming: list[Person]
    own_answer: bool | None
    asks_again: bool


class NextNight(NamedTuple):
    night: Night
    starts_at: datetime
    own_answer: bool | None


def _next_days(*clubs: Club) -> dict[Night, date]:
    now = clock.now_datetime()
    recent = Q(day__gte=now.date() - timedelta(days=2))  # In any zone.
    planned = Night.objects.filter(recent | Q(is_weekly=True), club__in=clubs, last_day=None)
    ordered = planned.select_related("club").order_by("pk")
    return {night: day for night in ordered if (day := night.next_day(now))}


def next_of_each(roles: Collection[Member]) -> dict[int, NextNight]:
    """Return the next night of each of one person's clubs, by the club's id, soonest first."""
    days = _next_days(*(each.club for each in roles))
    answers = Answer.objects.filter(night__in=days, member__in=roles, is_outdated=False)
    said = {(each.night_id, each.day): each.is_coming for each in answers}
    found: dict[int, NextNight] = {}
    for night, day in sorted(days.items(), key=lambda pair: pair[0].moment_on(pair[1])):
        own_answer = said.get((night.pk, day))
        found.setdefault(night.club_id, NextNight(night, night.moment_on(day), own_answer))
    return found


def in_calendar(club: Club) -> list[Night]:
    """List the nights to come, and then the past ones, latest first."""
    planned = list(_next_days(club))
    past = club.nights.exclude(pk__in=[night.pk for night in planned]).order_by("-day", "-pk")
    return [*planned, *past[:PAST_IN_CALENDAR]]


def upcoming(viewer: Member, roster: Roster) -> list[Upcoming]:
    days = _next_days(viewer.club)
    answers = grouped(Answer.objects.filter(night__in=days, member__in=roster), "night_id")
    found = []
    for night, day in days.items():
        given = [each for each in answers[night.pk] if each.day == day]
        said = {each.member_id: each.is_coming for each in given if not each.is_outdated}
        yes, no = ([roster[pk][1] for pk in said if said[pk] == word] for word in (True, False))
        found.append(
            Upcoming(
                night=night,
                starts_at=night.moment_on(day),
                moved_from=night.moved_from if day == night.day else None,
                coming=yes,
                not_coming=no,
                own_answer=said.get(viewer.pk),
                asks_again=any(each.is_outdated and each.member_id == viewer.pk for each in given),
            )
        )
    return sorted(found, key=lambda each: each.starts_at)


def save(organiser: Member, night: Night) -> None:
    """Save a new night, or a change to the occurrences that are still to come."""
    with acting(organiser, Role.ORGANISER) as club:
        now = clock.now_datetime()
        old = find(club, night.pk) if night.pk else None
        if len(_next_days(club).keys() - {old}) >= MAX_NIGHTS:
            words = ngettext(
                "A club can have %(count)d game night coming up. Cancel it first.",
                "A club can have %(count)d game nights coming up. Cancel one first.",
                MAX_NIGHTS,
            )
            raise Refused(words % {"count": MAX_NIGHTS})
        night.day = night.next_day(now) or night.day  # A plan adds nothing to the past.
        night.remind_at, is_moved = night.next_reminder(now), False
        if old:
            if _is_same_plan(old, night, now):
                return
            _keep_past(old, night, now)
            is_moved = _ask_again_if_moved(old, night, now)
            if not is_moved and old.remind_at and old.remind_at <= now:  # It is about to be given.
                night.remind_at = old.remind_at
            night.revision = old.revision + 1
        night.club, night.changed_at = club, now
        night.save()
        if is_moved or old is None or old.next_day(now) is None:
            notices.planned(night, organiser.user, is_moved=is_moved)
        if old and old.next_day(now) and old.is_weekly != night.is_weekly:
            notices.repeat_changed(old, night, organiser.user)


def _is_same_plan(old: Night, new: Night, now: datetime) -> bool:
    ahead = copy(old)
    ahead.day = old.next_day(now) or old.day
    return all(getattr(ahead, field) == getattr(new, field) for field in _PLAN)


def _last_held(night: Night, now: datetime, resumes_on: date = date.max) -> date | None:
    """Return the day of the last occurrence that was held, if there was one.

    A weekly night that is under way counts as held, unless the change is to that very evening.
    """
    if (day := night.next_day(now)) is None:
        return night.day
    if night.is_weekly and night.moment_on(day) <= now and day < resumes_on:
        return day
    return day - WEEK if day > night.day else None


def _keep_past(old: Night, new: Night, now: datetime) -> None:
    """Copy the past occurrences to an event of their own, so that the night keeps its id."""
    if last_day := _last_held(old, now, new.day):
        plan = {field: getattr(old, field) for field in _PLAN}
        old.club.nights.create(**plan, last_day=last_day)


def _ask_again_if_moved(old: Night, new: Night, now: datetime) -> bool:
    """Return whether it has moved."""
    new.moved_from = None
    if (day := old.next_day(now)) is None:
        return False
    was, start = old.moment_on(day), new.moment_on(new.day)
    if day < new.day and day == _last_held(old, now, new.day):  # Tonight's stands.
        day += WEEK
        was = old.moment_on(day)
    earlier = old.moved_from if day == old.day else None
    answers = old.answers.filter(day=day)
    if start == was:
        new.moved_from = earlier
        answers.update(day=new.day)
        return False
    # A time that nobody answered, such as a slip, is not the one that people have in mind.
    is_known = earlier in (None, start) or answers.filter(is_outdated=False).exists()
    new.moved_from = was if is_known else earlier
    answers.update(day=new.day, is_outdated=True)
    return True


def cancel(organiser: Member, night_id: int) -> None:
    """Cancel the occurrences to come. Those that were held stay in the calendar."""
    with acting(organiser, Role.ORGANISER) as club:
        now = clock.now_datetime()
        for night in club.nights.filter(pk=night_id, last_day=None):
            notices.cancelled(night, organiser.user)
            if last_day := _last_held(night, now):
                night.last_day, night.revision, night.changed_at = last_day, night.revision + 1, now
                night.save()
            else:
                night.delete()


def answer(member: Member, night_id: int, starts_at: datetime, *, is_coming: bool) -> None:
    """Record whether a member is coming. `starts_at` is the time that their page showed."""
    with acting(member) as club:
        night = find(club, night_id)
        day = night.next_day(clock.now_datetime())
        if day is None or night.moment_on(day).timestamp() != starts_at.timestamp():
            raise Refused(_("That game night is over or has moved. Look at its date again."))
        said = {"day": day, "is_coming": is_coming, "is_outdated": False}
        night.answers.update_or_create(member=member, defaults=said)
        notices.answered(night, member.user_id or 0, is_coming=is_coming)


def find(club: Club, night_id: int) -> Night:
    if night := club.nights.filter(pk=night_id, last_day=None).first():
        return night
    raise Refused(_("That game night has been cancelled."))
