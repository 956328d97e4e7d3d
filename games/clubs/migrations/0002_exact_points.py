"""Rounded points become the half wins and rivals that they came from."""

from typing import Any

from django.db import migrations, models
from django.db.models import Count, F, OuterRef, Subquery


def unround(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    players = apps.get_model("games", "Player").objects.using(alias)
    people = players.filter(match__club_result=OuterRef("result"), bot="", is_outside_bot=False)
    size = people.order_by().values("match").annotate(size=Count("pk")).values("size")
    scores = apps.get_model("clubs", "Score").objects.using(alias)
    rivals = Subquery(size) - 1
    # In one statement, as PostgreSQL won't alter a table in which a row has just changed twice.
    scores.update(rivals=rivals, half_wins=(F("points") * 2 * rivals + 50) / 100)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0001_initial")]

    operations = [
        migrations.AddField(
            "score",
            "half_wins",
            models.PositiveSmallIntegerField(default=0),
            preserve_default=False,
        ),
        migrations.AddField(
            "score", "rivals", models.PositiveSmallIntegerField(default=0), preserve_default=False
        ),
        migrations.RunPython(unround),
        migrations.RemoveField("score", "points"),
    ]
