"""What clubs do when a match ends or an account changes."""

from collections.abc import Callable, Sequence
from typing import Any

from django.db import transaction
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_expired, guest_signed_in, keep_bars, user_banned, user_leaving
from games.clubs.models import Club, Member, Role, Table
from games.clubs.services import people, seasons, tables
from games.models import Match, Player
from games.signals import match_ended, rooms_changing


@receiver(match_ended)
def count_match(match: Match, players: Sequence[Player], **kwargs: Any) -> None:
    for table in Table.objects.filter(room=match.room_id or 0).select_related("club"):
        if match.status == Match.Status.FINISHED:
            seasons.count(table.club, match, players)
        # Afterwards, as a room is always locked before its log is written.
        transaction.on_commit(lambda: tables.show_out_barred(match.room_id or 0), robust=True)


@receiver(rooms_changing)
def lock_clubs(users: Sequence[User], **kwargs: Any) -> None:
    theirs = Club.objects.filter(pk__in=Member.objects.filter(user__in=users).values("club"))
    list(theirs.order_by("pk").select_for_update(no_key=True).values_list("pk"))


@receiver(guest_signed_in)
def inherit_from_guest(guest: User, user: User, **kwargs: Any) -> None:
    people.inherit(guest, user)


@receiver(guest_expired)
def keep_nickname(user: User, **kwargs: Any) -> None:
    user.club_roles.update(label=user.name)


@receiver(user_leaving)
def leave_clubs(user: User, **kwargs: Any) -> None:
    people.leave_all(user)


@receiver(pre_delete, sender=User)
def leave_clubs_on_deletion(instance: User, **kwargs: Any) -> None:
    people.leave_all(instance)


@receiver(keep_bars)
def keep_removals(user: User, holder: Callable[[], User], **kwargs: Any) -> None:
    for each in user.club_roles.filter(role=Role.REMOVED, club__is_closed=False):
        Member.objects.create(club_id=each.club_id, user=holder(), role=Role.REMOVED)


@receiver(user_banned)
def replace_banned_owner(user: User, **kwargs: Any) -> None:
    """Through a ban that will end, the organisers keep the club going."""
    if not user.is_active or user.sanctions.bans().filter(expires_at=None).exists():
        people.give_up_ownership(user)
