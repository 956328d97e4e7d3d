"""Keeps track of who answers for a television."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_signed_in
from games.models import Room
from games.signals import room_claimed


@receiver(room_claimed)
def own_television(room: Room, host: User, **kwargs: Any) -> None:
    host.televisions.add(*room.televisions.all())


@receiver(guest_signed_in)
def inherit_from_guest(guest: User, user: User, **kwargs: Any) -> None:
    user.televisions.add(*guest.televisions.all())
