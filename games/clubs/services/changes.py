"""The one way to change a club."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Sanction, User
from games.clubs.models import Club, Member, Role
from games.errors import Refused


def lock(club: Club) -> None:
    club.refresh_from_db(from_queryset=Club.objects.select_for_update(no_key=True))


@contextmanager
def changing(club: Club) -> Iterator[Club]:
    """Lock and reread the club, and then save it."""
    with transaction.atomic():
        lock(club)
        if club.is_closed:
            raise Refused(_("This club is closed."))
        yield club
        club.save()


@contextmanager
def acting(member: Member, least: Role = Role.MEMBER) -> Iterator[Club]:
    """Change the club as `changing` does, but refuse unless the member still has that role."""
    with changing(member.club) as club:
        member.refresh_from_db(fields=["role"])
        if reason := why_not(member, least):
            raise Refused(reason)
        yield club


def why_not(member: Member | None, least: Role) -> str | None:
    if member is None or not member.is_current:
        return _("This club is for its members. Ask one of its organisers for the invitation link.")
    if member.role >= least:
        return None
    if least == Role.OWNER:
        return _("Only the club’s owner can do that.")
    return _("Only the club’s organisers can do that.")


def mute_on(user: User) -> Sanction | None:
    return user.sanctions.in_force().filter(kind=Sanction.Kind.MUTE).first()


def require_not_muted(user: User) -> None:
    if mute := mute_on(user):
        raise Refused(mute.explanation)
