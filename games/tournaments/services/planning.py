"""Setting a tournament up."""

from datetime import datetime
from typing import NotRequired, TypedDict, Unpack

from django.db.models import BooleanField, Count, ExpressionWrapper, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.limits import Limit
from accounts.models import User
from games.clubs.models import Club, Member, Role
from games.clubs.services import clubs, publicity
from games.clubs.services.changes import acting
from games.engine.game import AnyGame
from games.engine.options import Options
from games.errors import Refused
from games.tournaments.models import Entrant, Tournament
from games.tournaments.services import start_time
from games.tournaments.services.changes import changing

MAX_ROUNDS = 10
MAX_UNFINISHED = 5  # For a club, and for an organiser outside clubs.
NEW_TOURNAMENTS = Limit("tournaments", most=20, seconds=24 * 3600)


class TournamentPlan(TypedDict):
    name: str
    game: AnyGame
    options: Options
    timer: int
    round_count: int
    has_final: bool
    starts_at: NotRequired[datetime | None]
    listing: NotRequired[publicity.Listing]


def create(
    organiser: User, member: Member | None = None, **plan: Unpack[TournamentPlan]
) -> Tournament:
    """Create a tournament, which belongs to a club if the organiser's `member` row is given."""
    if member is None:
        own = organiser.organised_tournaments.filter(club=None)
        return _create(organiser, None, own, plan)
    with acting(member, Role.ORGANISER) as club:
        return _create(organiser, club, club.tournaments.all(), plan)


def _create(
    organiser: User, club: Club | None, others: QuerySet[Tournament], plan: TournamentPlan
) -> Tournament:
    if others.exclude(status=Tournament.Status.OVER).count() >= MAX_UNFINISHED:
        words = ngettext(
            "You already have %(count)d unfinished tournament. End it first.",
            "You already have %(count)d unfinished tournaments. End one of them first.",
            MAX_UNFINISHED,
        )
        raise Refused(words % {"count": MAX_UNFINISHED})
    tournament = Tournament(organiser=organiser, club=club, starts_at=plan.get("starts_at"))
    _apply(tournament, organiser, plan)
    if not NEW_TOURNAMENTS.spend(organiser.pk):
        raise Refused(_("That’s a lot of new tournaments. Try again tomorrow."))
    tournament.save()
    return tournament


def change(tournament: Tournament, by: User, **plan: Unpack[TournamentPlan]) -> None:
    with changing(tournament):
        if not tournament.is_open:
            raise Refused(_("A tournament can be changed only before it starts."))
        _apply(tournament, by, plan)
        start_time.set_to(tournament, plan.get("starts_at"), by)


def _apply(tournament: Tournament, by: User, plan: TournamentPlan) -> None:
    publicity.choose(tournament, by, plan["name"], plan.get("listing"))
    tournament.timer = plan["timer"]
    tournament.game_key, tournament.chosen_options = plan["game"].key, dict(plan["options"])
    tournament.round_count, tournament.has_final = plan["round_count"], plan["has_final"]


def listed(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Put the unfinished first and then the newest, without any called off before it began."""
    over = Q(status=Tournament.Status.OVER)
    return (
        tournaments.filter(closed_by_staff=False)
        .exclude(over, round=0)
        .annotate(size=Count("entrants", filter=~Q(entrants__status=Entrant.Status.REMOVED)))
        .order_by(ExpressionWrapper(over, BooleanField()), "-pk")
    )


def of_user(user: User) -> QuerySet[Tournament]:
    """List those that the user entered or organised, and those of their clubs that take entries."""
    entries, own_clubs = user.tournament_entries, clubs.roles_of(user).values("club")
    entered = entries.exclude(status=Entrant.Status.REMOVED).values("tournament")
    invited = Q(club__in=own_clubs, status=Tournament.Status.OPEN)
    invited &= ~Q(pk__in=entries.values("tournament"))
    own = Tournament.objects.filter(Q(pk__in=entered) | Q(organiser=user) | invited)
    return listed(own.filter(Q(club=None) | Q(club__in=own_clubs)))
