from typing import Any

from allauth.account.signals import user_signed_up
from django.apps import AppConfig
from django.contrib.admin.models import LogEntry
from django.contrib.auth.management import create_permissions
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.contrib.sessions.models import Session
from django.db.models.signals import post_migrate, post_save, pre_delete
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import addresses, devices, erasure, identity, languages, moderation, sessions
from accounts.edit_wording import SITE_SWITCHES, changes_in
from accounts.log_wording import LogKind
from accounts.models import SiteSwitches, User
from accounts.signals import password_changed
from config.runtime import site_name


@receiver(post_migrate)
def update_moderators_group(app_config: AppConfig, **kwargs: Any) -> None:
    if any(name.startswith(f"{app_config.label}.") for name in moderation.permissions()):
        create_permissions(app_config, verbosity=0)
        moderation.moderators_group()


@receiver(post_save, sender=LogEntry)
def log_edit(instance: LogEntry, raw: bool, **kwargs: Any) -> None:
    """Edits made in Django's own admin forms belong in the one log too."""
    if raw or instance.content_type is None:
        return
    model = ".".join(instance.content_type.natural_key())
    # The switches have no name, only a title in the editor's language.
    edited = {"model": model, "name": "" if model == SITE_SWITCHES else instance.object_repr}
    if instance.is_change():
        changes = changes_in(instance.change_message)
        moderation.record(instance.user, LogKind.CHANGED, changes=changes, **edited)
    else:
        kind = LogKind.ADDED if instance.is_addition() else LogKind.DELETED
        moderation.record(instance.user, kind, **edited)


@receiver(pre_delete, sender=User)
def erase_names_of_bot(instance: User, **kwargs: Any) -> None:
    """Whether it is deleted alone, or with its owner."""
    if instance.is_bot:
        erasure.erase_names(instance)


@receiver(pre_delete, sender=User)
def delete_sessions(instance: User, **kwargs: Any) -> None:
    Session.objects.filter(device__user=instance).delete()


@receiver(password_changed)
def void_confirmation_links(user: User, **kwargs: Any) -> None:
    addresses.void_links(user)


@receiver(user_signed_up)
def carry_over_sanctions(request: HttpRequest, user: User, **kwargs: Any) -> None:
    identity.take_on_sanctions(request, user)


@receiver(user_signed_up)
def sign_out_guests_other_devices(request: HttpRequest, user: User, **kwargs: Any) -> None:
    devices.sign_out_others(user, request)


@receiver(user_logged_in)
def start_session(request: HttpRequest, user: User, **kwargs: Any) -> None:
    sessions.begin(request)
    languages.adopt_browsers_choice(request, user)


@receiver(user_logged_out)
def end_session(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user:
        identity.signed_out(request, user)


@receiver(post_save, sender=SiteSwitches)
def remember_site_name(instance: SiteSwitches, **kwargs: Any) -> None:
    site_name.remember(instance.name)
