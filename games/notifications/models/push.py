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
    session_digest = models.CharField(max_length=64, db_index=True)
    endpoint = models.CharField(max_length=1000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    created_at = models.DateTimeField(default=clock.now_datetime)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"A device of user {self.user_id}"
