from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models

from accounts.names import MAX_LENGTH, name_key


class User(AbstractUser):
    """A registered player, or a guest who has only a nickname and a session."""

    is_guest = models.BooleanField("guest", default=False)
    nickname = models.CharField(max_length=MAX_LENGTH, blank=True, help_text="Guests only.")
    name_key = models.TextField(editable=False, db_index=True)

    REQUIRED_FIELDS = []

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = name_key(self.name)
        super().save(*args, **kwargs)

    @property
    def name(self) -> str:
        return self.nickname if self.is_guest else self.username

    @classmethod
    def registered_as(cls, name: str) -> models.QuerySet["User"]:
        """Accounts whose name reads the same as this one."""
        return cls.objects.filter(is_guest=False, name_key=name_key(name))
