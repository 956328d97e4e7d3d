"""Which clubs visitors are shown, and joining one without an invitation."""

from collections.abc import Collection

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Ignore, Sanction, User
from games.catalog import GAMES
from games.clubs.models import Club, Member, Role
from games.clubs.services import members
from games.clubs.services.changes import changing
from games.clubs.services.publicity import WISHED_AND_ALLOWED, is_on
from games.errors import Refused


def listed(viewer: User | None) -> QuerySet[Club]:
    """Return the clubs whose door is open without an invitation."""
    if not is_on(viewer):
        return Club.objects.none()
    banned_owners = Member.objects.filter(
        role=Role.OWNER, user__in=Sanction.objects.bans().values("user")
    )
    clubs = Club.objects.filter(WISHED_AND_ALLOWED, is_closed=False, game_key__in=GAMES)
    return clubs.exclude(pk__in=banned_owners.values("club"))


def is_listed(club: Club, viewer: User | None) -> bool:
    return club.is_listed and listed(viewer).filter(pk=club.pk).exists()


def _blocking(user_ids: Collection[int]) -> QuerySet[Member]:
    """Return the owners and organisers who block any of these users."""
    blocks = Ignore.objects.filter(other__in=user_ids, blocks=True)
    return Member.objects.filter(role__gte=Role.ORGANISER, user__in=blocks.values("user"))


def open_to(viewer: User | None, former: Collection[int] = ()) -> QuerySet[Club]:
    """Return the listed clubs that the viewer could join, largest first, each with its `size`."""
    own = [viewer.pk] if viewer else []
    blocked = Ignore.objects.filter(user__in=own, blocks=True).values("other")
    not_for_them = Member.objects.filter(
        Q(user__in=own, role__gte=Role.MEMBER)
        | Q(user__in=[*own, *former], role=Role.REMOVED)
        | Q(user__in=blocked, role=Role.OWNER)
    )
    clubs = listed(viewer).exclude(pk__in=not_for_them.values("club"))
    clubs = clubs.exclude(pk__in=_blocking([*own, *former]).values("club"))
    sized = clubs.annotate(size=Count("members", filter=Q(members__role__gte=Role.MEMBER)))
    return sized.filter(size__lt=members.MAX_MEMBERS).order_by("-size", "-pk")


def why_no_entry(club: Club, user: User | None, former: Collection[int] = ()) -> str | None:
    """A block reads as if the club had stopped taking visitors, so that it isn't given away."""
    blocks = _blocking([*former, user.pk] if user else former).filter(club=club)
    if not is_listed(club, user) or blocks.exists():
        return _("You need an invitation to join this club.")
    return members.why_no_entry(club, user, former)


def join(club: Club, user: User, former: Collection[int] = ()) -> None:
    with changing(club):
        if not members.role_in(club, user) and (reason := why_no_entry(club, user, former)):
            raise Refused(reason)
        members.join(club, user, former)
