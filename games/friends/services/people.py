"""Whom a person knows: their friends, those they have played lately, and their clubmates."""

from collections.abc import Callable
from datetime import timedelta

from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from config.runtime.hooks import Hook
from games import clock
from games.errors import Refused
from games.friends import barriers
from games.friends.models import Availability
from games.models import Member, Player

RECENT_FOR = timedelta(days=30)
MATCHES_SEARCHED = 200  # So that a list costs the same however much someone plays.

# From a user to a filter for those who share a club with them.
CLUBMATES = Hook[Callable[[User], Q]]("clubmates")


def others(user: User) -> QuerySet[User]:
    """Everyone else who could answer."""
    gone = Availability.objects.filter(has_left=True).values("user")
    return (
        User.objects.filter(is_active=True, is_bot=False).exclude(pk=user.pk).exclude(pk__in=gone)
    )


def listed(user: User) -> QuerySet[User]:
    return others(user).exclude(barriers.unlisted(user))


def is_friend(user: User) -> Q:
    return Q(pk__in=user.friendships.values("friend"))


def friends(user: User) -> QuerySet[User]:
    return listed(user).filter(is_friend(user)).order_by("name_key", "pk")


def _recent_matches(user: User) -> list[int]:
    plays = user.plays.filter(match__started_at__gt=clock.now_datetime() - RECENT_FOR)
    return list(plays.order_by("-match_id").values_list("match", flat=True)[:MATCHES_SEARCHED])


def recent(user: User) -> QuerySet[User]:
    """Those they have played lately and aren't friends with, the latest first."""
    played = listed(user).filter(plays__match__in=_recent_matches(user)).exclude(is_friend(user))
    return played.annotate(played_at=Max("plays__match__started_at")).order_by("-played_at", "pk")


def is_clubmate(user: User) -> Q:
    return Q(Q(pk__in=[]), *(of(user) for of in CLUBMATES), _connector=Q.OR)


def is_known(user: User) -> Q:
    """A filter for those who are no strangers to this person."""
    rivals = Player.objects.filter(match__in=_recent_matches(user)).exclude(user=None)
    return is_friend(user) | Q(pk__in=rivals.values("user")) | is_clubmate(user)


def may_invite(user: User, other: User) -> bool:
    return others(user).filter(is_known(user), pk=other.pk).exists()


def within_reach(user: User) -> QuerySet[User]:
    """Those whom this person may name. A guest has no profile, so must have been met."""
    beside = Member.objects.filter(room__in=user.memberships.values("room"))
    met = (
        is_known(user)
        | Q(pk__in=beside.values("user"))
        | Q(pk__in=user.friend_requests_received.values("sender"))
        | Q(pk__in=user.friend_requests_sent.values("recipient"))
    )
    return others(user).filter(Q(is_guest=False) | met)


def with_id(user: User, pk: int) -> User:
    if pk == user.pk:
        raise Refused(_("This is you."))
    if other := within_reach(user).filter(pk=pk).first():
        return other
    raise Refused(_("That person is no longer here."))


def named(user: User, username: str) -> User:
    other = User.meant_by(username)
    if other is None or not other.is_active:
        raise Refused(_("Nobody has an account of that name."))
    if other.is_bot:
        raise Refused(_("That is a bot, which can’t answer."))
    return with_id(user, other.pk)


def require_not_ignoring(user: User, other: User) -> None:
    """A person's own mute or block is no secret from them."""
    if user.ignores.filter(other=other).exists():
        words = _("You have muted or blocked %(name)s. Undo it on your account page.")
        raise Refused(words % {"name": other.name})


def lock(*users: User) -> None:
    """Have changes about these people take turns. One order, so that two can't deadlock."""
    pks = {each.pk for each in users}
    rows = User.objects.filter(pk__in=pks).order_by("pk").select_for_update(no_key=True)
    if len(rows.values_list("pk")) < len(pks):
        raise Refused(_("That person is no longer here."))
