from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models


class Device(models.Model):
    """Finds a user's sessions, as Django keeps whose they are only inside their encoded data.

    What is known of the device is in that data, and so follows the session when its key changes.
    """

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    session = models.OneToOneField(Session, models.CASCADE, related_name="device")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Device {self.pk}"
