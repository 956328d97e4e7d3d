from urllib.parse import urlsplit

from django.conf import settings
from django.db import models

from games import clock


class PushKey(models.Model):
    """One row: the key by which push services know this site. It is here to be in every backup."""

    private_pem = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "The site's push key"


class PushSubscription(models.Model):
    """One browser's address at its push service. It ends with the session that made it."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="push_subscriptions"
    )
    # Not a foreign key, as signing up deletes a guest's session before it makes the next.
    session_key = models.CharField(max_length=40, db_index=True)
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    created_at = models.DateTimeField(default=clock.now_datetime)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"A device of user {self.user_id}"

    @property
    def service(self) -> str:
        """All of the endpoint that may be shown or logged."""
        return urlsplit(self.endpoint).hostname or ""
