from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def release_spent_holds(apps: Any, schema_editor: Any) -> None:
    """A hold used to end with its match, and now lasts until a moderator lifts it."""
    rooms = apps.get_model("games", "Room").objects.using(schema_editor.connection.alias)
    rooms.filter(is_held=True).exclude(match__status="playing").update(is_held=False)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_outcomes"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="on_duty",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="member",
            name="queued_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="closed_by_staff",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="room",
            name="handed_over_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.CreateModel(
            name="Removal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("by_staff", models.BooleanField(default=False)),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="removals",
                        to="games.room",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="removals",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("room", "user"), name="removed_once")
                ],
            },
        ),
        migrations.RunPython(release_spent_holds),
    ]
