from datetime import UTC, datetime, time, timedelta

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def set_secrecy(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Cards that opened at midnight UTC stay open. The others wait until their day ends everywhere."""
    alias, now = schema_editor.connection.alias, timezone.now()
    matches = apps.get_model("games", "Match").objects.using(alias)
    for deal in apps.get_model("daily", "Deal").objects.using(alias):
        deal.secret_until = midnight = datetime.combine(deal.day + timedelta(days=1), time(), UTC)
        if now < midnight:
            deal.secret_until += timedelta(hours=12)
            # Tries at a position from one of its matches have the same time, and follow too.
            matches.filter(secret_until=midnight).update(secret_until=deal.secret_until)
        deal.save(update_fields=["secret_until"])


def keep_streaks(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """No zone was stored, and in any of them the next day ends within 48 hours of a try."""
    span = timedelta(hours=48)
    tries = apps.get_model("daily", "Attempt").objects.using(schema_editor.connection.alias)
    recent = tries.filter(counts=True, match__started_at__gt=timezone.now() - span)
    for pk, began in list(recent.values_list("pk", "match__started_at")):
        tries.filter(pk=pk).update(keeps_streak_until=began + span)


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0001_initial"),
        ("games", "0015_search_budget_help"),
    ]

    operations = [
        migrations.AddField(
            model_name="deal",
            name="secret_until",
            field=models.DateTimeField(default=timezone.now),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="attempt",
            name="keeps_streak_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.RunPython(set_secrecy, migrations.RunPython.noop),
        migrations.RunPython(keep_streaks, migrations.RunPython.noop),
    ]
