"""Tells the admins once when a check turns bad, and takes that back when it is well again."""

from datetime import timedelta

from django.db import connection, transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from config.runtime import health
from games import clock
from games.findings import State
from games.notices import Notice, NoticeKind, Topic, notify, withdraw
from games.status import report
from games.status.models import Alarm

LOOK_SECONDS = 60
BAD_FOR = timedelta(seconds=100)  # Before anyone is told. That is the third look.
WELL_FOR = timedelta(minutes=10)  # Before it is over, so that what comes and goes is told once.


def _word(notice: Notice) -> str | None:
    alarm = Alarm.objects.filter(pk=notice.about).first()
    titles = {check.key: check.title for check in report.all_checks()}
    if not (alarm and alarm.check_key in titles and notice.user.is_superuser):
        return None
    words = _("The site needs you. Look at “%(part)s” on its status page.")
    return words % {"part": titles[alarm.check_key]}


TROUBLE = Topic(
    "site_trouble",
    gettext_lazy("Trouble with the site"),
    push=True,
    mail=True,
    concerns=lambda user: user.is_superuser,
)
TURNED_BAD = NoticeKind("site_trouble", TROUBLE, _word)


def look() -> None:
    if health.database_fault():  # Nobody could be told, and each check would wait for it.
        connection.close()
        return
    bad = {row.check.key for row in report.rows() if row.state == State.BAD}
    for key in sorted(bad):
        _note_bad(key)
    for pk in Alarm.objects.exclude(check_key__in=bad).values_list("pk", flat=True):
        _note_well(pk)


@transaction.atomic
def _note_bad(key: str) -> None:
    now = clock.now_datetime()
    alarm = Alarm.objects.select_for_update().get_or_create({"began_at": now}, check_key=key)[0]
    is_due = not alarm.is_told and now - alarm.began_at >= BAD_FOR
    if is_due:
        admins = list(User.objects.filter(is_superuser=True).values_list("pk", flat=True))
        notify(TURNED_BAD, admins, about=alarm.pk, path=reverse("status", fragment=key))
        alarm.is_told = bool(admins)
    if is_due or alarm.well_since:
        alarm.well_since = None
        alarm.save()


@transaction.atomic
def _note_well(pk: int) -> None:
    """One process's word isn't enough at once, as another may be on a machine that is not well."""
    now, alarm = clock.now_datetime(), Alarm.objects.select_for_update().filter(pk=pk).first()
    if alarm is None:
        return
    if alarm.well_since is None:
        alarm.well_since = now
        alarm.save()
    elif now - alarm.well_since >= (WELL_FOR if alarm.is_told else BAD_FOR):
        withdraw(TURNED_BAD, about=pk)
        alarm.delete()
