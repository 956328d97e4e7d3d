"""Which tournaments visitors are shown."""

from collections.abc import Collection

from django.db.models import F, Q, QuerySet

from accounts.models import Ignore, Sanction, User
from games.catalog import GAMES
from games.clubs.services import listing as club_listing
from games.clubs.services.publicity import WISHED_AND_ALLOWED, is_on
from games.tournaments.models import Entrant, Tournament
from games.tournaments.services import entrants, planning


def listed(viewer: User | None) -> QuerySet[Tournament]:
    """Return those that are still to begin. A club's is entered by joining the club."""
    if not is_on(viewer):
        return Tournament.objects.none()
    wished = Tournament.objects.filter(WISHED_AND_ALLOWED, game_key__in=GAMES)
    coming = wished.filter(status=Tournament.Status.OPEN, missed="")
    coming = coming.exclude(organiser__in=Sanction.objects.bans().values("user"))
    return coming.filter(Q(club=None) | Q(club__in=club_listing.listed(viewer)))


def is_listed(tournament: Tournament, viewer: User | None) -> bool:
    return tournament.is_listed and listed(viewer).filter(pk=tournament.pk).exists()


def open_to(viewer: User | None, former: Collection[int] = ()) -> QuerySet[Tournament]:
    """Return those that the viewer could enter and that aren't among their own, soonest first."""
    own = [viewer.pk] if viewer else []
    blocks = Ignore.objects.filter(blocks=True)
    known = Entrant.objects.filter(
        Q(user__in=own) | Q(user__in=former, status=Entrant.Status.REMOVED)
    )
    joinable = club_listing.open_to(viewer, former).values("pk")
    found = (
        listed(viewer)
        .filter(Q(club=None) | Q(club__in=joinable))
        .exclude(pk__in=known.values("tournament"))
        .exclude(organiser__in=own)
        .exclude(organiser__in=blocks.filter(other__in=[*own, *former]).values("user"))
        .exclude(organiser__in=blocks.filter(user__in=own).values("other"))
    )
    sized = planning.listed(found).filter(size__lt=entrants.MAX_ENTRANTS)  # type: ignore[misc]
    return sized.select_related("club").order_by(F("starts_at").asc(nulls_last=True), "-pk")
