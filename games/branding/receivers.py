from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver

from games.branding import look
from games.branding.models import Appearance


@receiver(post_save, sender=Appearance)
def refresh_look(**kwargs: Any) -> None:
    transaction.on_commit(look.refresh)
