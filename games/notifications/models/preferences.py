import secrets
from datetime import datetime
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.utils.translation import pgettext_lazy

from accounts import time_zones
from accounts.models import User
from games.notices import Topic
from games.notifications import quiet_hours


class Way(models.TextChoices):
    INBOX = "inbox", pgettext_lazy("way of being notified", "Inbox")
    PUSH = "push", pgettext_lazy("way of being notified", "Push")
    MAIL = "mail", pgettext_lazy("way of being notified", "Mail")


def new_key() -> str:
    return secrets.token_hex(16)


class Preferences(models.Model):
    """How one person is told. Someone with no row has the defaults."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        primary_key=True,
        related_name="notification_preferences",
    )
    # As on their latest page, for tasks, which have no request.
    time_zone = models.CharField(max_length=64, default=settings.TIME_ZONE)
    language = models.CharField(max_length=10, default=settings.LANGUAGE_CODE)
    origin = models.CharField(max_length=300, blank=True)  # For mail, if there is no SITE_URL.

    quiet_from = models.TimeField(null=True)
    quiet_until = models.TimeField(null=True)
    is_unsubscribed = models.BooleanField(default=False)  # No topic is mailed by default.
    # Stored and not signed, so that links in old mails outlive a new SECRET_KEY.
    unsubscribe_key = models.CharField(max_length=32, unique=True, default=new_key)
    mailed_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Notification preferences of user {self.user_id}"

    @classmethod
    def of(cls, user: User) -> "Preferences":
        return getattr(user, "notification_preferences", None) or cls(user_id=user.pk)

    @property
    def zone(self) -> ZoneInfo:
        return time_zones.zone_of({time_zones.COOKIE: self.time_zone})

    def wants(self, topic: Topic, way: Way) -> bool:
        if way == Way.MAIL and topic.is_fleeting:
            return False
        defaults = {Way.PUSH: topic.push, Way.MAIL: topic.mail and not self.is_unsubscribed}
        chosen = {(each.topic, each.way): each.is_on for each in self.choices.all()}
        return chosen.get((topic.key, way), defaults.get(way, True))

    def first_chance(self, moment: datetime) -> datetime:
        """This moment, or else the end of the quiet hours that it falls in."""
        if self.quiet_from is None or self.quiet_until is None:
            return moment
        return quiet_hours.first_chance(moment, self.quiet_from, self.quiet_until, self.zone)


class Choice(models.Model):
    """A switch that someone has moved. The rest follow their topic's defaults."""

    preferences = models.ForeignKey(Preferences, models.CASCADE, related_name="choices")
    topic = models.CharField(max_length=40)
    way = models.CharField(max_length=10, choices=Way)
    is_on = models.BooleanField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["preferences", "topic", "way"], name="way_chosen_once")
        ]

    def __str__(self) -> str:
        return f"{self.topic} by {self.way} for user {self.preferences_id}"
