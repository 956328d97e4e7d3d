from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import password_changed, user_banned
from games import broadcast
from games.api.models import Token
from games.api.services import tokens


@receiver(post_delete, sender=Token)
def close_sockets_of_token(instance: Token, **kwargs: Any) -> None:
    broadcast.send_on_commit("session_ended", session=broadcast.session_digest(instance.digest))


@receiver(password_changed)
def revoke_own_token(user: User, **kwargs: Any) -> None:
    """Revoke the person's token, as whoever knew the old password may have made it."""
    tokens.revoke(user)


@receiver(user_banned)
def take_bots_offline(**kwargs: Any) -> None:
    broadcast.send_on_commit("bots_changed")
