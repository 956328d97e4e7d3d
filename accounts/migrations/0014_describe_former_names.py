from django.apps.registry import Apps
from django.db import migrations

from accounts.likeness import name_key, shape_key


def describe(apps: Apps, schema_editor: object) -> None:
    """Until now, a name was kept only when a moderator changed it or a guest signed in."""
    for former in apps.get_model("accounts", "FormerName").objects.all():
        former.name_key, former.shape_key = name_key(former.name), shape_key(former.name)
        former.is_nickname = former.guest_id is not None
        former.changed_by = "" if former.is_nickname else "moderator"
        former.save()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0013_name_changes")]

    operations = [migrations.RunPython(describe, migrations.RunPython.noop)]
