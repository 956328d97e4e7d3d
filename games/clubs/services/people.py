"""Keeping clubs in step with accounts. Each is called inside the transaction of its cause."""

from collections.abc import Iterator

from django.db import transaction

from accounts.models import Sanction, User
from games.clubs.models import Club, Member, Role
from games.clubs.services import clubs, members
from games.clubs.services.changes import lock


def _roles(user: User) -> Iterator[Member]:
    """Each with its club locked."""
    for member in user.club_roles.select_related("club").order_by("club"):
        lock(member.club)
        member.refresh_from_db(fields=["role"])
        yield member


@transaction.atomic
def inherit(guest: User, user: User) -> None:
    """Move a guest's places and points to the account that they signed in to."""
    for theirs in _roles(guest):
        if own := theirs.club.members.filter(user=user).first():
            _merge(theirs, own)
        else:
            theirs.user = user
            theirs.save(update_fields=["user"])


def _merge(guest: Member, own: Member) -> None:
    role = max(guest.role, own.role)
    # Being a guest is no way past a removal, and an account that is outside takes one on.
    if Role.REMOVED in (guest.role, own.role) and not own.is_current:
        role = Role.REMOVED
    if guest.owns and role == Role.REMOVED:
        _pass_on(guest)
    guest.scores.exclude(result__scores__member=own).update(member=own)
    guest.answers.exclude(night__answers__member=own).update(member=own)
    if role == Role.REMOVED:
        members.show_out(guest, Role.FORMER)
    if guest.scores.exists():  # Both sat at one table, and nobody scores twice in a match.
        guest.answers.all().delete()
        guest.user, guest.label, guest.role = None, guest.name, Role.FORMER
        guest.save()
    else:
        guest.delete()
    own.role = role
    own.save(update_fields=["role"])


@transaction.atomic
def leave_all(user: User) -> None:
    """For someone who can never come back."""
    for member in _roles(user):
        if member.owns:
            _pass_on(member)
        if member.is_current:
            members.show_out(member, Role.FORMER)


@transaction.atomic
def give_up_ownership(user: User) -> None:
    """They stay as a member. A club with nobody else in it stays theirs."""
    for member in _roles(user):
        if member.owns and (heir := _heir(member)):
            members.replace_owner(heir)


def heirs_of(user: User) -> list[tuple[Club, Member | None]]:
    """Each open club that they own, and who would take it over."""
    roles = user.club_roles.filter(club__is_closed=False).select_related("club").order_by("club")
    return [(member.club, _heir(member)) for member in roles if member.owns]


def _pass_on(owner: Member) -> None:
    if heir := _heir(owner):
        members.replace_owner(heir)
    elif not owner.club.is_closed:
        clubs.wind_up(owner.club)
        owner.club.save()


def _heir(owner: Member) -> Member | None:
    """Someone unbanned, then someone registered, then an organiser, and by seniority."""
    others = owner.club.members.current().filter(user__is_active=True).exclude(pk=owner.pk)
    ranked = list(others.order_by("user__is_guest", "-role", "joined_at", "pk"))
    bans = Sanction.objects.bans().filter(user__in=others.values("user"))
    banned = set(bans.values_list("user", flat=True))
    return min(ranked, key=lambda each: each.user_id in banned, default=None)
