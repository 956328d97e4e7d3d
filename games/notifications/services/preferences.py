"""Changing how someone is told."""

from collections.abc import Mapping
from datetime import time

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.db.models.functions import Greatest
from django.http import HttpRequest
from django.utils import translation

from accounts import time_zones
from accounts.languages import is_offered
from accounts.models import User
from config.runtime.origin import public_origin
from games import clock
from games.notices import Topic
from games.notifications.models import Preferences, Way
from games.notifications.services import mailing


def remember_surroundings(request: HttpRequest, user: User) -> None:
    """Keep the page's zone, language and origin for tasks. Only a change is written."""
    found = {}
    if (zone := request.COOKIES.get(time_zones.COOKIE, "")) in time_zones.known_zones():
        found["time_zone"] = zone
    if is_offered(language := translation.get_language() or ""):
        found["language"] = language
    if settings.EMAIL_ENABLED and not settings.SITE_URL and not user.is_guest:
        own = request.build_absolute_uri("/").removesuffix("/")
        found["origin"] = public_origin(own, getattr(request, "scope", {}))
    known = Preferences.of(user)
    if changes := {name: value for name, value in found.items() if getattr(known, name) != value}:
        with transaction.atomic():
            Preferences.objects.update_or_create(user=user, defaults=changes)
            if "time_zone" in changes:
                _reconsider(user)


@transaction.atomic
def choose(user: User, switches: Mapping[tuple[Topic, Way], bool]) -> None:
    preferences, _is_new = Preferences.objects.select_for_update().get_or_create(user=user)
    for (topic, way), is_on in switches.items():
        if preferences.wants(topic, way) != is_on:
            preferences.choices.update_or_create(
                topic=topic.key, way=way, defaults={"is_on": is_on}
            )


@transaction.atomic
def set_quiet_hours(user: User, start: time | None, end: time | None) -> None:
    hours = {"quiet_from": start, "quiet_until": end}
    Preferences.objects.update_or_create(user=user, defaults=hours)
    _reconsider(user)


def _reconsider(user: User) -> None:
    """What waits for the end of quiet hours may not have to wait so long now."""
    now = clock.now_datetime()
    user.notifications.filter(push_at__gt=now).update(push_at=now)
    earliest = Greatest(F("created_at") + mailing.UNREAD_FOR, now)
    user.notifications.filter(mail_at__gt=now).update(mail_at=earliest)


@transaction.atomic
def unsubscribe(preferences: Preferences) -> None:
    """From every topic, even one that is added later."""
    Preferences.objects.filter(pk=preferences.pk).update(is_unsubscribed=True)
    preferences.choices.filter(way=Way.MAIL).delete()
