from typing import Any

from django.apps import AppConfig
from django.contrib.admin.models import LogEntry
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db.models.signals import post_migrate, post_save
from django.dispatch import receiver

from accounts import moderation


@receiver(post_migrate)
def equip_moderators(app_config: AppConfig, **kwargs: Any) -> None:
    """Keep the Moderators group's rights current. Rights that an admin added stay."""
    prefix = f"{app_config.label}."
    names = [
        name.removeprefix(prefix) for name in moderation.PERMISSIONS if name.startswith(prefix)
    ]
    if names:
        create_permissions(app_config, verbosity=0)
        rights = Permission.objects.filter(
            content_type__app_label=app_config.label, codename__in=names
        )
        Group.objects.get_or_create(name=moderation.GROUP)[0].permissions.add(*rights)


@receiver(post_save, sender=LogEntry)
def log_edit(instance: LogEntry, raw: bool, **kwargs: Any) -> None:
    """Edits made in Django's own admin forms belong in the one log too."""
    if not raw:
        what = instance.get_change_message() or instance.get_action_flag_display()
        moderation.record(instance.user, f"{instance.object_repr}: {what}")
