"""Founding a club, its settings, and closing it."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.limits import Limit
from accounts.models import User
from games.clubs.models import Club, Member, Role
from games.clubs.models.bases import new_key
from games.clubs.notices import nights as night_notices
from games.clubs.services import publicity, tables
from games.clubs.services.changes import acting
from games.clubs.signals import club_closed
from games.engine.game import AnyGame
from games.engine.options import Options
from games.errors import Refused
from games.language import alphabetical

MAX_CLUBS = 20  # Open ones that a person belongs to.
FOUNDINGS = Limit("clubs", most=10, seconds=24 * 3600)


def roles_of(user: User) -> QuerySet[Member]:
    return user.club_roles.current().filter(club__closed_by_staff=False)


def listed(user: User) -> list[Member]:
    """List the user's memberships by the club's name, with open clubs first."""
    roles = roles_of(user).select_related("club")
    return sorted(roles, key=lambda each: (each.club.is_closed, alphabetical(each.club.name)))


def require_room_for_another(user: User) -> None:
    if roles_of(user).filter(club__is_closed=False).count() >= MAX_CLUBS:
        words = ngettext(
            "You are already in %(count)d club. Leave it first.",
            "You are already in %(count)d clubs. Leave one of them first.",
            MAX_CLUBS,
        )
        raise Refused(words % {"count": MAX_CLUBS})


@transaction.atomic
def found(owner: User, name: str) -> Club:
    require_room_for_another(owner)
    if not FOUNDINGS.spend(owner.pk):
        raise Refused(_("That’s a lot of new clubs. Try again tomorrow."))
    club = Club.objects.create(name=name)
    club.members.create(user=owner, role=Role.OWNER)
    club.seasons.create(number=1)
    return club


def configure(
    owner: Member,
    name: str,
    game: AnyGame,
    options: Options,
    timer: int,
    listing: publicity.Listing | None = None,
) -> None:
    """Save the club's name and listing, and the rules of the tables that are opened from now on."""
    with acting(owner, Role.OWNER) as club:
        assert owner.user
        publicity.choose(club, owner.user, name, listing)
        club.game_key, club.timer = game.key, timer
        club.chosen_options = dict(options)


def renew_invitation(organiser: Member) -> None:
    with acting(organiser, Role.ORGANISER) as club:
        club.invitation_key = new_key()


def close(owner: Member) -> None:
    with acting(owner, Role.OWNER) as club:
        mark_closed(club)
        night_notices.closed(club, owner.user_id)


def mark_closed(club: Club) -> None:
    """Close a club that the caller has locked and will save. Its tables become plain rooms."""
    club.is_closed = True
    club_closed.send(Club, club=club)
    tables.release_all(club)
