"""What clubs do when a match ends, or a room or an account changes."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts.erasure import Aliases
from accounts.models import Sanction, User
from accounts.signals import (
    bans_carried_over,
    choosing_nickname,
    considering_leaving,
    guest_expired,
    guest_signed_in,
    names_erased,
    user_banned,
    user_leaving,
)
from games.clubs.models import Announcement, Club, Member, Role, Table
from games.clubs.notices import nights as night_notices
from games.clubs.notices import tables as table_notices
from games.clubs.services import announcements, clubs, members, seasons, tables
from games.clubs.services.changes import lock
from games.clubs.signals import club_closed, member_left
from games.models import Match, Player, Room
from games.models import Member as RoomMember
from games.signals import match_ended, match_started, rooms_changing


@receiver(match_ended)
def count_match(match: Match, players: Sequence[Player], **kwargs: Any) -> None:
    for table in Table.objects.filter(room=match.room_id or 0).select_related("club"):
        if match.status == Match.Status.FINISHED:
            seasons.count(table.club, match, players)
        # Afterwards, as a room is always locked before its log is written.
        transaction.on_commit(lambda: tables.remove_barred(match.room_id or 0), robust=True)


@receiver(post_save, sender=RoomMember)
def clear_notice_on_entering(instance: RoomMember, created: bool, **kwargs: Any) -> None:
    if created and instance.room.parent_path:  # Most rooms have none, and so cost no query.
        table_notices.entered(instance.room, instance.user_id)


@receiver(post_save, sender=Room)
def clear_notices_on_shutting(instance: Room, **kwargs: Any) -> None:
    if instance.parent_path and (instance.is_closed or instance.is_locked):
        table_notices.shut(instance)


@receiver(match_started)
def clear_notices_on_starting(room: Room, **kwargs: Any) -> None:
    if room.parent_path:
        table_notices.shut(room)


@receiver(member_left)
def clear_notices_on_leaving(member: Member, **kwargs: Any) -> None:
    _clear_notices(member.club, [member.user_id or 0])


@receiver(club_closed)
def clear_notices_on_closing(club: Club, **kwargs: Any) -> None:
    _clear_notices(club, None)


def _clear_notices(club: Club, user_ids: Collection[int] | None) -> None:
    table_notices.clear(club.pk, user_ids)
    night_notices.clear(club, user_ids)
    announcements.board(club).clear_notices(user_ids)


@receiver(rooms_changing)
def lock_clubs(users: Sequence[User], **kwargs: Any) -> None:
    theirs = Club.objects.filter(pk__in=Member.objects.filter(user__in=users).values("club"))
    list(theirs.order_by("pk").select_for_update(no_key=True).values_list("pk"))


@receiver(guest_expired)
def keep_nickname(user: User, **kwargs: Any) -> None:
    user.club_roles.update(label=user.name)


@receiver(bans_carried_over)
def keep_removals(user: User, get_placeholder: Callable[[], User], **kwargs: Any) -> None:
    for each in user.club_roles.filter(role=Role.REMOVED, club__is_closed=False):
        Member.objects.create(club_id=each.club_id, user=get_placeholder(), role=Role.REMOVED)


@receiver(considering_leaving)
def say_what_becomes_of_clubs(user: User, **kwargs: Any) -> list[str]:
    notes = []
    if user.club_roles.current().exists():
        notes.append(
            _("You will also leave your clubs, and can’t take your points there up again.")
        )
    owned = user.club_roles.filter(role=Role.OWNER, club__is_closed=False)
    for owner in owned.select_related("club").order_by("club"):
        if heir := _heir(owner):
            words = _("Your club “%(club)s” passes to %(name)s.")
            notes.append(words % {"club": owner.club.name, "name": heir.name})
        else:
            words = _("Your club “%(club)s” closes, as nobody can take it over.")
            notes.append(words % {"club": owner.club.name})
    return notes


@receiver(names_erased)
def erase_nicknames(user: User, aliases: Aliases, **kwargs: Any) -> None:
    """Erase the nicknames of guests who merged into the account but kept a row in the standings."""
    beside = Member.objects.filter(club__in=user.club_roles.values("club"), user=None)
    beside.filter(label__in=aliases.guest_names).update(label="")


def _locked_roles(user: User) -> Iterator[Member]:
    """Yield the user's row in each club, with that club locked."""
    for member in user.club_roles.select_related("club").order_by("club"):
        lock(member.club)
        member.refresh_from_db(fields=["role"])
        yield member


@receiver(choosing_nickname)
def refuse_name_of_neighbour(user: User, name: str, **kwargs: Any) -> None:
    own = Member.objects.current().filter(user=user, club__is_closed=False)
    others = Member.objects.current().filter(club__in=own.values("club")).exclude(user=user)
    if User.objects.filter(User.looks_like(name), pk__in=others.values("user")).exists():
        raise ValidationError(_("Someone in one of your clubs has that name."))


@receiver(guest_signed_in)
@transaction.atomic
def inherit_from_guest(guest: User, user: User, **kwargs: Any) -> None:
    """Move a guest's places, points and announcements to the account that they signed in to."""
    Announcement.objects.filter(author=guest).update(author=user)
    for theirs in _locked_roles(guest):
        if own := theirs.club.members.filter(user=user).first():
            _merge(theirs, own)
        else:
            theirs.user = user
            theirs.save(update_fields=["user"])


def _merge(guest: Member, own: Member) -> None:
    role = max(guest.role, own.role)
    # A removal of either carries over, unless the account is a member now.
    if Role.REMOVED in (guest.role, own.role) and not own.is_current:
        role = Role.REMOVED
    if guest.owns and role == Role.REMOVED:
        _hand_over_or_close(guest)
    guest.scores.exclude(result__scores__member=own).update(member=own)
    guest.answers.exclude(night__answers__member=own).update(member=own)
    if role == Role.REMOVED:
        members.end_membership(guest, Role.FORMER)
    if guest.scores.exists():  # Both sat at one table, and nobody scores twice in a match.
        guest.answers.all().delete()
        guest.user, guest.label, guest.role = None, guest.name, Role.FORMER
        guest.save()
    else:
        guest.delete()
    own.role = role
    own.save(update_fields=["role"])


@receiver(pre_delete, sender=User)
def leave_clubs_on_deletion(instance: User, **kwargs: Any) -> None:
    leave_clubs(user=instance)


@receiver(user_leaving)
@transaction.atomic
def leave_clubs(user: User, **kwargs: Any) -> None:
    for member in _locked_roles(user):
        if member.owns:
            _hand_over_or_close(member)
        if member.is_current:
            members.end_membership(member, Role.FORMER)


@receiver(user_banned)
@transaction.atomic
def replace_banned_owner(user: User, **kwargs: Any) -> None:
    """Hand their clubs over, unless the ban will end or a club has nobody else in it."""
    if user.is_active and not user.sanctions.bans().filter(expires_at=None).exists():
        return
    for member in _locked_roles(user):
        if member.owns and (heir := _heir(member)):
            members.replace_owner(heir)


def _hand_over_or_close(owner: Member) -> None:
    if heir := _heir(owner):
        members.replace_owner(heir)
    elif not owner.club.is_closed:
        clubs.mark_closed(owner.club)
        owner.club.save()


def _heir(owner: Member) -> Member | None:
    """Choose the next owner: unbanned first, then registered, then by role and seniority."""
    others = owner.club.members.current().filter(user__is_active=True).exclude(pk=owner.pk)
    ranked = list(others.order_by("user__is_guest", "-role", "joined_at", "pk"))
    bans = Sanction.objects.bans().filter(user__in=others.values("user"))
    banned = set(bans.values_list("user", flat=True))
    return min(ranked, key=lambda each: each.user_id in banned, default=None)
