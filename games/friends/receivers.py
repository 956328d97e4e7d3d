"""What becomes of friends and invitations when a room or an account changes."""

from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts.models import Ignore, User
from accounts.signals import (
    considering_leaving,
    guest_expired,
    guest_signed_in,
    user_banned,
    user_changed,
    user_leaving,
)
from games.friends.models import Answer, Invitation
from games.friends.services import accounts, invitations
from games.models import Member, Room


@receiver(post_save, sender=Room)
def end_invitations(instance: Room, **kwargs: Any) -> None:
    if instance.is_closed:
        invitations.drop(instance.invitations.all())


@receiver(post_save, sender=Member)
def note_arrival(instance: Member, created: bool, **kwargs: Any) -> None:
    """Coming in by any way is an answer."""
    if created:
        invitations.record_answer(instance.room_id, instance.user_id, Answer.COMING)


@receiver(post_delete, sender=Member)
def note_departure(instance: Member, **kwargs: Any) -> None:
    """They are no longer coming, and may be asked back."""
    Invitation.objects.filter(room=instance.room_id, recipient=instance.user_id).delete()


@receiver(post_save, sender=Ignore)
def review_notices_of_ignored(instance: Ignore, **kwargs: Any) -> None:
    pair = (instance.user_id, instance.other_id)
    invitations.review_notices(Invitation.objects.filter(sender__in=pair, recipient__in=pair))


@receiver([user_changed, user_banned])
def review_notices_of_silenced(user: User, **kwargs: Any) -> None:
    invitations.review_notices(Invitation.objects.current().filter(sender=user))


@receiver(guest_signed_in)
def inherit_from_guest(guest: User, user: User, **kwargs: Any) -> None:
    accounts.inherit(guest, user)


@receiver([user_leaving, guest_expired])
def forget(user: User, **kwargs: Any) -> None:
    accounts.forget(user)


@receiver(user_leaving)
def mark_left(user: User, **kwargs: Any) -> None:
    if user.is_guest:
        accounts.mark_left(user)


@receiver(considering_leaving)
def say_what_becomes_of_friends(user: User, **kwargs: Any) -> list[str]:
    return [_("You will also lose your list of friends.")] if user.friendships.exists() else []
