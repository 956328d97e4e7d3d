"""A tournament that has a start time reminds its entrants, and begins by itself."""

from datetime import datetime, timedelta

from django.db.models import Count, Q, QuerySet

from accounts.models import User
from games import capacity, clock
from games.tournaments import notices
from games.tournaments.models import Entrant, Tournament
from games.tournaments.services import rounds
from games.tournaments.services.changes import changing

REMINDER = timedelta(minutes=15)  # Before it starts.
GRACE = timedelta(minutes=15)  # Any later, and its entrants can't be expected to be there.


def set_to(tournament: Tournament, starts_at: datetime | None, by: User) -> None:
    """Call it while changing the tournament."""
    if starts_at == tournament.starts_at:
        return
    is_news = starts_at is not None or tournament.is_scheduled
    tournament.starts_at, tournament.missed = starts_at, ""
    # If it is that near, the news of the change is reminder enough.
    tournament.is_reminded = bool(starts_at and starts_at - REMINDER <= clock.now_datetime())
    if is_news:
        notices.rescheduled(tournament, by)
    else:
        notices.forget_time(tournament)


def due() -> QuerySet[Tournament]:
    """Those with something to do. One that waits for players isn't locked again at every call."""
    now = clock.now_datetime()
    near = Tournament.objects.filter(
        status=Tournament.Status.OPEN, missed="", starts_at__lte=now + REMINDER
    )
    size = Count("entrants", filter=Q(entrants__status=Entrant.Status.IN))
    return near.alias(size=size).filter(
        Q(starts_at__gt=now, is_reminded=False)
        | Q(starts_at__lte=now, size__gte=rounds.FEWEST_TO_START)
        | Q(starts_at__lt=now - GRACE)
    )


def attend_due() -> None:
    rounds.for_each(due(), attend)


def attend(tournament: Tournament) -> None:
    """Any process may call this at any time, and does nothing unless it is still due."""
    with changing(tournament):
        if tournament.starts_at is None or not due().filter(pk=tournament.pk).exists():
            return
        late = clock.now_datetime() - tournament.starts_at
        has_enough = len(notices.entrant_ids(tournament)) >= rounds.FEWEST_TO_START
        if late < timedelta():
            tournament.is_reminded = True
            notices.remind(tournament)
        elif late > GRACE:
            missed = Tournament.Missed
            tournament.missed = missed.UNAVAILABLE if has_enough else missed.TOO_FEW
            notices.missed(tournament)
        elif has_enough and not capacity.is_full():
            rounds.go_on(tournament)
    rounds.deal_rest(tournament)
