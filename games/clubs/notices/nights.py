"""Telling members that a game night is planned, moved, off or about to begin."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.dates import spell_out
from accounts.limits import Limit
from accounts.models import User
from games import clock
from games.clubs.models import Club, Night
from games.clubs.notices.common import is_in_a_club, isolated, member_ids, open_clubs_of
from games.notices import Notice, NoticeKind, Topic, notify, withdraw

NEWS = Limit("night_news", most=30, seconds=24 * 3600)  # For each club.


def _values(notice: Notice) -> dict[str, str] | None:
    """Return the values for a sentence, unless the night is no longer when the notice says."""
    nights = Night.objects.filter(pk=notice.about, club__in=open_clubs_of(notice.user))
    night, start = nights.select_related("club").first(), _start_in(notice)
    if night is None or night.next_start(clock.now_datetime()) != start:
        return None
    # Typed words go only with a sender, whom the reader can mute.
    title = night.title if notice.sender else _("Game night")
    names = {"night": isolated(title), "club": isolated(night.club.name)}
    return names | {"when": spell_out(start)}


def _start_in(notice: Notice) -> datetime:
    return datetime.fromisoformat(notice.facts["start"])


def _word_planned(notice: Notice) -> str | None:
    if (values := _values(notice)) is None:
        return None
    if notice.facts["is_moved"]:
        return _("“%(night)s” in %(club)s has moved to %(when)s. Can you come?") % values
    return _("“%(night)s” in %(club)s is planned for %(when)s. Can you come?") % values


def _word_repeat(notice: Notice) -> str | None:
    if (values := _values(notice)) is None:
        return None
    if notice.facts["is_weekly"]:
        return _("“%(night)s” in %(club)s is now every week, from %(when)s on.") % values
    return _("“%(night)s” in %(club)s is no longer weekly. The last is on %(when)s.") % values


def _word_reminder(notice: Notice) -> str | None:
    if (values := _values(notice)) is None:
        return None
    return _("“%(night)s” in %(club)s starts soon: %(when)s.") % values


def _word_cancelled(notice: Notice) -> str | None:
    """The night may have been deleted, so it goes by its time."""
    club = open_clubs_of(notice.user).filter(pk=notice.facts["club"]).first()
    if club is None:
        return None
    if notice.facts["is_weekly"]:
        words = _("The weekly game night in %(club)s is cancelled from %(when)s on.")
    else:
        words = _("The game night in %(club)s on %(when)s is cancelled.")
    return words % {"club": isolated(club.name), "when": spell_out(_start_in(notice))}


def _word_closed(notice: Notice) -> str | None:
    club = Club.objects.filter(pk=notice.about, closed_by_staff=False).first()
    words = _("%(club)s has closed, so its game nights and tournaments are off.")
    return words % {"club": isolated(club.name)} if club else None


PLANS = Topic(
    "game_nights",
    gettext_lazy("New, moved and cancelled game nights"),
    push=True,
    mail=True,
    concerns=is_in_a_club,
)
REMINDERS = Topic(
    "night_reminders",
    gettext_lazy("Game nights about to begin"),
    push=True,
    is_fleeting=True,
    concerns=is_in_a_club,
)
PLANNED = NoticeKind("night_planned", PLANS, _word_planned, outlasts_sender=True)
REPEAT = NoticeKind("night_repeat", PLANS, _word_repeat, outlasts_sender=True)
CANCELLED = NoticeKind("night_cancelled", PLANS, _word_cancelled, outlasts_sender=True)
CLOSED = NoticeKind("club_closed", PLANS, _word_closed)
REMINDER = NoticeKind("night_reminder", REMINDERS, _word_reminder)


def _path(night: Night) -> str:
    return f"{night.club.get_absolute_url()}#night-{night.pk}"


def _not_coming(night: Night, start: datetime) -> set[int]:
    answers = night.answers.filter(is_coming=False, is_outdated=False)
    rows = answers.values_list("member__user", "day")
    return {pk for pk, day in rows if night.moment_on(day) == start}


def _audience(night: Night) -> set[int]:
    """Past the day's limit, only those who have counted on this night hear of it."""
    if NEWS.spend(night.club_id):
        return member_ids(night.club)
    return _coming(night)


def _coming(night: Night) -> set[int]:
    answers = night.answers.filter(is_coming=True, member__in=night.club.members.current())
    return set(answers.values_list("member__user", flat=True))


def _tell(
    kind: NoticeKind, night: Night, by: User | None, others: set[int], **details: Any
) -> None:
    """Whoever is coming hears of it even if a mute or block stands between them and `by`."""
    notify(kind, others, about=night.pk, by=by, **details)
    notify(kind, (others & _coming(night)) - {by.pk if by else 0}, about=night.pk, **details)


def planned(night: Night, by: User | None, *, is_moved: bool) -> None:
    """A move clears the answers, so those who couldn't come are asked too."""
    forget(night.pk)
    if start := night.next_start(clock.now_datetime()):
        _tell(
            PLANNED,
            night,
            by,
            _audience(night),
            path=_path(night),
            occasion=str(night.revision),
            facts={"start": start.isoformat(), "is_moved": is_moved},
            expires_at=start,
        )


def repeat_changed(old: Night, night: Night, by: User | None) -> None:
    """It has become weekly, or has stopped being so."""
    withdraw(REPEAT, CANCELLED, about=night.pk)
    if start := night.next_start(clock.now_datetime()):
        _tell(
            REPEAT,
            night,
            by,
            _audience(night),
            path=_path(night),
            occasion=str(night.revision),
            facts={"start": start.isoformat(), "is_weekly": night.is_weekly},
            expires_at=start,
        )
    else:  # The last is under way.
        cancelled(old, by)


def cancelled(night: Night, by: User | None) -> None:
    """Call it before the night is changed. Whoever can't come this week may count on the next."""
    forget(night.pk)
    if start := night.next_start(clock.now_datetime()):
        unconcerned = set() if night.is_weekly else _not_coming(night, start)
        _tell(
            CANCELLED,
            night,
            by,
            _audience(night) - unconcerned,
            path=night.club.get_absolute_url(),
            occasion=str(night.revision),
            facts={"start": start.isoformat(), "club": night.club_id, "is_weekly": night.is_weekly},
            expires_at=start,
        )


def closed(club: Club, by: int | None) -> None:
    notify(CLOSED, member_ids(club) - {by or 0}, about=club.pk, path=club.get_absolute_url())


def remind(night: Night, start: datetime) -> None:
    notify(
        REMINDER,
        member_ids(night.club) - _not_coming(night, start),
        about=night.pk,
        path=_path(night),
        occasion=start.isoformat(),
        facts={"start": start.isoformat()},
        expires_at=start,
    )


def answered(night: Night, user_id: int, *, is_coming: bool) -> None:
    kinds = [PLANNED] if is_coming else [PLANNED, REMINDER]
    withdraw(*kinds, about=night.pk, user_ids=[user_id])


def forget(night_id: int, user_ids: Collection[int] | None = None) -> None:
    withdraw(PLANNED, REPEAT, REMINDER, CANCELLED, about=night_id, user_ids=user_ids)


def clear(club: Club, user_ids: Collection[int] | None = None) -> None:
    """A deleted night has no row to be found by. Its notice goes when it is next worded."""
    now = clock.now_datetime()
    for night in club.nights.filter(last_day=None):
        if night.next_start(now):
            forget(night.pk, user_ids)
