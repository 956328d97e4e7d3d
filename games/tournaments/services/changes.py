"""The one way to change a tournament."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.clubs.services import members
from games.errors import Refused
from games.tournaments.models import Tournament


@contextmanager
def changing(tournament: Tournament) -> Iterator[Tournament]:
    """Lock and reread the tournament, and then save it. The lock is why a round is seated once."""
    with transaction.atomic():
        tournament.refresh_from_db(from_queryset=Tournament.objects.select_for_update(no_key=True))
        yield tournament
        tournament.version += 1
        tournament.save()


def require_not_over(tournament: Tournament) -> None:
    if tournament.is_over:
        raise Refused(_("This tournament is over."))


def directs(tournament: Tournament, user: User | None) -> bool:
    """Say whether the user may run the tournament. In a club, any of its organisers may."""
    if tournament.club:
        member = members.role_in(tournament.club, user)
        return member is not None and member.organises and not tournament.club.is_closed
    return user is not None and user.pk == tournament.organiser_id
