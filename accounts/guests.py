"""Guests: making one, and folding one into an account."""

from uuid import uuid4

from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest

from accounts.models import User
from accounts.signals import guest_signed_in


def current_user(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def current_guest(request: HttpRequest) -> User | None:
    user = current_user(request)
    return user if user and user.is_guest else None


def create_guest(nickname: str) -> User:
    # Longer than any username that sign-up accepts, so the two never collide.
    return User.objects.create_user(f"guest-{uuid4().hex}", is_guest=True, nickname=nickname)


def sign_in_as_guest(request: HttpRequest, nickname: str) -> User:
    guest = create_guest(nickname)
    login(request, guest)
    return guest


@transaction.atomic
def merge_guest(guest: User, user: User) -> None:
    guest_signed_in.send(User, guest=guest, user=user)
    guest.delete()
