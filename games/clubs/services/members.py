"""Joining and leaving a club, and who has which role."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games import clock
from games.clubs.models import Club, Member, Role, Score
from games.clubs.models.bases import new_key
from games.clubs.services import clubs, tables
from games.clubs.services.changes import acting, changing, lock
from games.clubs.signals import member_left
from games.errors import Refused
from games.person import Person, told_apart

MAX_MEMBERS = 500


def role_in(club: Club, user: User | None) -> Member | None:
    """Return the user's row in the club, if they are a member now."""
    return club.members.current().filter(user=user).first() if user else None


def roster(club: Club) -> dict[int, tuple[Member, Person]]:
    """Return everyone whom the club knows, by member id, under names that tell them apart.

    Where names clash, those who are gone or who left without playing get the numbered one.
    """
    has_played = Exists(Score.objects.filter(member=OuterRef("pk")))
    shown = Q(user__isnull=False) & (Q(role__gte=Role.MEMBER) | has_played)
    members = club.members.select_related("user")
    first = list(members.filter(shown))
    rest = list(members.exclude(shown).filter(Q(user__isnull=False) | has_played))
    people = told_apart((each.person for each in first), (each.person for each in rest))
    return {each.pk: (each, person) for each, person in zip(first + rest, people, strict=True)}


def why_no_entry(club: Club, user: User | None, former: Collection[int] = ()) -> str | None:
    """Say why someone can't join. `user` is `None` for a visitor; `former` is `former_users`."""
    if club.is_closed:
        return _("This club is closed.")
    own = [user.pk] if user else []
    if club.members.filter(role=Role.REMOVED, user__in=[*own, *former]).exists():
        return _("You were removed from this club. Only its owner can let you back in.")
    if club.members.current().count() >= MAX_MEMBERS:
        words = ngettext(
            "This club is full: it has %(count)d member.",
            "This club is full: it has %(count)d members.",
            MAX_MEMBERS,
        )
        return words % {"count": MAX_MEMBERS}
    return None


def join(club: Club, user: User, former: Collection[int] = ()) -> Member:
    """Add a member. Someone who has played here before gets their points back."""
    with changing(club):
        if member := role_in(club, user):
            return member
        if reason := why_no_entry(club, user, former):
            raise Refused(reason)
        clubs.require_room_for_another(user)
        fresh = {"role": Role.MEMBER, "joined_at": clock.now_datetime(), "calendar_key": new_key()}
        member, _is_new = club.members.update_or_create(user=user, defaults=fresh)
        tables.redraw_for(member)
        return member


@transaction.atomic
def leave(member: Member) -> None:
    """Leave a club, even a closed one."""
    lock(member.club)
    member.refresh_from_db(fields=["role"])
    if member.owns and not member.club.is_closed:
        raise Refused(_("You own this club. Hand it over or close it first."))
    if member.is_current:
        end_membership(member, Role.FORMER)


def end_membership(member: Member, role: Role) -> None:
    _set_role(member, role)
    member.answers.all().delete()
    member_left.send(Member, member=member)
    tables.redraw_for(member)


def remove(owner: Member, member_id: int) -> None:
    """Remove a member or a visitor. Their points stay, as their rivals' points depend on them."""
    with acting(owner, Role.OWNER) as club:
        member = _other(owner, member_id)
        end_membership(member, Role.REMOVED)
        if member.user:
            tables.keep_out(club, member.user)


def pardon(owner: Member, member_id: int) -> None:
    """Lift a removal, so that the invitation link works for them again."""
    with acting(owner, Role.OWNER) as club:
        member = _other(owner, member_id)
        if member.role == Role.REMOVED and member.user:
            _set_role(member, Role.FORMER)
            tables.let_in(club, member.user)


def set_organiser(owner: Member, member_id: int, *, organises: bool) -> None:
    with acting(owner, Role.OWNER):
        _set_role(_other_current(owner, member_id), Role.ORGANISER if organises else Role.MEMBER)


def hand_over(owner: Member, member_id: int) -> None:
    with acting(owner, Role.OWNER):
        make_owner(_other_current(owner, member_id))


def make_owner(heir: Member) -> None:
    """Make a member the owner, and the old owner an organiser. Call it while changing the club."""
    if heir.user is None or heir.user.is_guest:
        raise Refused(_("A guest can’t own a club, as they can’t sign back in."))
    if not heir.user.is_active or heir.user.sanctions.bans().exists():
        raise Refused(_("%(name)s can’t take the club over just now.") % {"name": heir.name})
    replace_owner(heir)


def replace_owner(heir: Member) -> None:
    heir.club.members.filter(role=Role.OWNER).update(role=Role.ORGANISER)
    _set_role(heir, Role.OWNER)


def _other(owner: Member, member_id: int) -> Member:
    if member := owner.club.members.filter(pk=member_id).exclude(pk=owner.pk).first():
        return member
    raise Refused(_("Pick someone else from this club."))


def _other_current(owner: Member, member_id: int) -> Member:
    member = _other(owner, member_id)
    if not member.is_current:
        raise Refused(_("%(name)s is not in this club.") % {"name": member.name})
    return member


def _set_role(member: Member, role: Role) -> None:
    member.role = role
    member.save(update_fields=["role"])
