"""Earlier releases noted no visits, so a guest's year and a host's 90 days run from the upgrade."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Q
from django.utils import timezone


def count_as_visiting(apps: Apps, schema_editor: object) -> None:
    hosts = apps.get_model("games", "Room").objects.values("host")
    unseen = apps.get_model("accounts", "User").objects.filter(last_visit=None)
    unseen.filter(Q(is_guest=True) | Q(pk__in=hosts)).update(last_visit=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("accounts", "0010_last_visit"), ("games", "0024_correct_prose_remarks")]

    operations = [migrations.RunPython(count_as_visiting, migrations.RunPython.noop)]
