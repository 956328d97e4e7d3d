"""What the games do when an account changes."""

from typing import Any

from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_signed_in, user_changed
from games.services import news, people


@receiver(guest_signed_in)
def inherit_from_guest(guest: User, user: User, **kwargs: Any) -> None:
    people.inherit(guest, user)


@receiver(user_changed)
def refresh_user(user: User, **kwargs: Any) -> None:
    people.refresh(user)


@receiver(post_delete, sender=Session)
def close_sockets_of_session(instance: Session, **kwargs: Any) -> None:
    """A socket stays signed in after its session ends, unless it is told."""
    news.send_on_commit("session_ended", session=news.session_digest(instance.session_key))
