from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import User
from games.first_admin import keys


@receiver(post_save, sender=User)
def withdraw_link(instance: User, **kwargs: Any) -> None:
    """However an admin is made, so that the link stays dead if they are later deleted."""
    if instance.is_superuser and instance.is_staff and instance.is_active:
        transaction.on_commit(keys.withdraw, robust=True)
