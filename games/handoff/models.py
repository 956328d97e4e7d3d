from django.conf import settings
from django.db import models
from django.urls import reverse

from accounts import user_agents
from games import clock


class Stage(models.TextChoices):
    OFFERED = "offered"  # The first device shows the code.
    ASKED = "asked"  # A second has asked to come in, and both show the check.
    CONFIRMED = "confirmed"
    DONE = "done"
    CANCELLED = "cancelled"
    CONTESTED = "contested"  # A third device asked too.
    LAPSED = "lapsed"  # Never stored: its time ran out, or the first device's session ended.


OPEN = (Stage.OFFERED, Stage.ASKED, Stage.CONFIRMED)


class Handoff(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="handoffs")
    # It only lets a device ask, so it is no credential by itself.
    code = models.CharField(max_length=8, unique=True)
    stage = models.CharField(max_length=10, default=Stage.OFFERED.value)
    created_at = models.DateTimeField(default=clock.now_datetime)
    room_code = models.CharField(max_length=6, blank=True)  # Where both go afterwards.
    # A session's key changes with whoever is signed in, so neither can become someone else's.
    first_session = models.CharField(max_length=40, db_index=True)
    second_session = models.CharField(max_length=40, db_index=True, blank=True)
    second_agent = models.JSONField(default=dict)
    # A guest on the second device who is to be merged into the user.
    guest = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    check_digits = models.CharField(max_length=4, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Handoff {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("handoff_ask", args=[self.code])

    @property
    def second_name(self) -> str:
        return user_agents.describe(**self.second_agent)

    @property
    def onward(self) -> str:
        return reverse("room", args=[self.room_code]) if self.room_code else reverse("home")
