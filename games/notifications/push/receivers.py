"""What becomes of devices when a person signs up, in or out, or is banned."""

from typing import Any

from allauth.account import signals as allauth_signals
from django.apps import AppConfig
from django.apps import apps as global_apps
from django.apps.registry import Apps
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_migrate
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from accounts.signals import device_signed_out, guest_signed_in, user_banned
from games.notifications.models import PushSubscription
from games.notifications.push import browser, keys


@receiver(post_migrate)
def make_key(app_config: AppConfig, apps: Apps = global_apps, **kwargs: Any) -> None:
    """Now, so that even the first backup has it."""
    if app_config.label == "notifications" and "pushkey" in apps.all_models["notifications"]:
        keys.private_pem()


@receiver(guest_signed_in)
def inherit_devices(guest: User, user: User, **kwargs: Any) -> None:
    guest.push_subscriptions.update(user=user)


# Whoever changes their password stays signed in, in a new session. Their other sessions lapse.
@receiver([user_logged_in, allauth_signals.password_changed, allauth_signals.password_set])
def follow_session(request: HttpRequest, user: User, **kwargs: Any) -> None:
    browser.follow_session(request, user)


@receiver(user_logged_out)
def end_with_session(request: HttpRequest, **kwargs: Any) -> None:
    browser.turn_off(request)


@receiver(device_signed_out)
def end_with_device(session_key: str, **kwargs: Any) -> None:
    PushSubscription.objects.filter(session_key=session_key).delete()


@receiver(user_banned)
def end_all(user: User, **kwargs: Any) -> None:
    user.push_subscriptions.all().delete()
