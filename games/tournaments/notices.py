"""What a tournament tells its entrants: when, in which words, and when that stops holding."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.dates import spell_out
from accounts.limits import Limit
from accounts.models import User
from games import clock
from games.clubs.notices import announcements
from games.clubs.notices.common import isolated, open_clubs_of
from games.clubs.services.boards import Board
from games.notices import Notice, NoticeKind, Topic, notify, withdraw
from games.tournaments.models import Announcement, Entrant, Table, Tournament

LASTS = timedelta(days=1)
NEW_TIMES = Limit("start_times", most=10, seconds=24 * 3600)  # That are told, for a tournament.


def _open_to(user: User) -> QuerySet[Tournament]:
    """Those that the user is in or organises, and can still open."""
    entered = user.tournament_entries.filter(status=Entrant.Status.IN).values("tournament")
    own = Tournament.objects.filter(Q(pk__in=entered) | Q(organiser=user), closed_by_staff=False)
    return own.filter(Q(club=None) | Q(club__in=open_clubs_of(user)))


def _values(tournament: Tournament) -> dict[str, str]:
    when = spell_out(tournament.starts_at) if tournament.starts_at else ""
    return {"tournament": isolated(tournament.name), "when": when}


def _word_reminder(notice: Notice) -> str | None:
    tournament = _open_to(notice.user).filter(pk=notice.about).first()
    if tournament is None or not tournament.is_scheduled or not tournament.is_reminded:
        return None
    return _("The tournament %(tournament)s starts soon: %(when)s.") % _values(tournament)


def _word_change(notice: Notice) -> str | None:
    """Say how things stand now, which is what the latest change made them."""
    tournament = _open_to(notice.user).filter(pk=notice.about, round=0).first()
    if tournament is None:
        return None
    if tournament.is_over:
        words = _("The tournament %(tournament)s is called off.")
    elif tournament.missed == Tournament.Missed.TOO_FEW:
        words = _("The tournament %(tournament)s didn’t begin, as too few had entered.")
    elif tournament.missed:
        words = _("The tournament %(tournament)s didn’t begin, as the site was down or full.")
    elif tournament.starts_at:
        words = _("The tournament %(tournament)s has a new start time: %(when)s.")
    else:
        words = _("The tournament %(tournament)s no longer has a start time.")
    return words % _values(tournament)


def _word_round(notice: Notice) -> str | None:
    tables = Table.objects.in_play().filter(pk=notice.about, match__room__members__user=notice.user)
    if (table := tables.select_related("tournament").first()) is None:
        return None
    if table.tournament.is_in_final:
        words = _("The final of %(tournament)s has begun. Take your seat.")
    else:
        words = _("Round %(round)d of %(tournament)s has begun. Take your seat.")
    return words % {"round": table.round, "tournament": isolated(table.tournament.name)}


def _word_announcement(notice: Notice) -> str | None:
    unfinished = _open_to(notice.user).exclude(status=Tournament.Status.OVER)
    own = Announcement.objects.filter(pk=notice.about, tournament__in=unfinished)
    found = own.select_related("tournament", "author").first()
    return announcements.sentence(found, found.tournament) if found else None


TOPIC = Topic("tournaments", gettext_lazy("Your tournaments"), push=True)
REMINDER = NoticeKind("tournament_reminder", TOPIC, _word_reminder)
CHANGE = NoticeKind("tournament_change", TOPIC, _word_change)
ROUND = NoticeKind("tournament_round", TOPIC, _word_round, is_urgent=True)
ANNOUNCED = NoticeKind("tournament_announcement", announcements.TOPIC, _word_announcement)
KINDS = [REMINDER, CHANGE, ROUND, ANNOUNCED]


def board(tournament: Tournament) -> Board:
    return Board(tournament.announcements, ANNOUNCED, tournament.standings_path)


def entrant_ids(tournament: Tournament) -> set[int]:
    still_in = tournament.entrants.filter(status=Entrant.Status.IN)
    return {pk for pk in still_in.values_list("user", flat=True) if pk}


def remind(tournament: Tournament) -> None:
    notify(
        REMINDER,
        entrant_ids(tournament),
        about=tournament.pk,
        path=tournament.get_absolute_url(),
        occasion=str(tournament.version),
        expires_at=tournament.starts_at,
    )


def rescheduled(tournament: Tournament, by: User) -> None:
    withdraw(REMINDER, about=tournament.pk)
    if NEW_TIMES.spend(tournament.pk):
        _tell_of_change(tournament, entrant_ids(tournament), by)


def missed(tournament: Tournament) -> None:
    """The organiser is told too, as it now waits for them. After a day it is news to nobody."""
    if tournament.starts_at and clock.now_datetime() < tournament.starts_at + LASTS:
        _tell_of_change(tournament, entrant_ids(tournament) | {tournament.organiser_id or 0})


def called_off(tournament: Tournament, by: User | None) -> None:
    _tell_of_change(tournament, entrant_ids(tournament), by)


def _tell_of_change(
    tournament: Tournament, user_ids: Collection[int], by: User | None = None
) -> None:
    """It has no sender, as an entrant who mutes the organiser must still come at the right time."""
    now = clock.now_datetime()
    forget_time(tournament)
    notify(
        CHANGE,
        set(user_ids) - {by.pk if by else 0},
        about=tournament.pk,
        path=tournament.get_absolute_url(),
        occasion=str(tournament.version),
        expires_at=max(tournament.starts_at or now, now) + LASTS,
    )


def seated(table: Table, entrants: Collection[Entrant]) -> None:
    """The tournament's page leads to the table, and whoever is looking at it needs no push."""
    notify(
        ROUND,
        [each.user_id for each in entrants if each.user_id],
        about=table.pk,
        path=table.tournament.get_absolute_url(),
        expires_at=clock.now_datetime() + LASTS,
    )


def forget_tables(tables: QuerySet[Table], user_ids: Collection[int] | None = None) -> None:
    for pk in tables.values_list("pk", flat=True):
        withdraw(ROUND, about=pk, user_ids=user_ids)


def forget_time(tournament: Tournament, user_ids: Collection[int] | None = None) -> None:
    withdraw(REMINDER, CHANGE, about=tournament.pk, user_ids=user_ids)


def clear(tournament: Tournament, user_ids: Collection[int] | None = None) -> None:
    forget_time(tournament, user_ids)
    forget_tables(tournament.tables.filter(round=tournament.round), user_ids)
    board(tournament).clear_notices(user_ids)
