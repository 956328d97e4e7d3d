"""Guests: users with only a nickname and a session."""

from uuid import uuid4

from django.http import HttpRequest

from accounts.models import User


def current_user(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def current_guest(request: HttpRequest) -> User | None:
    user = current_user(request)
    return user if user and user.is_guest else None


def create_guest(nickname: str) -> User:
    # Longer than any username that sign-up accepts, so the two never collide.
    return User.objects.create_user(f"guest-{uuid4().hex}", is_guest=True, nickname=nickname)
