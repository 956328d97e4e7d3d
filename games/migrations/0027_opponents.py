from django.apps.registry import Apps
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import games.models.choices


def note_first_profiles(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A game with any profile was given these three, even if they were since renamed or deleted."""
    alias = schema_editor.connection.alias
    profiles = apps.get_model("games", "BotProfile").objects.using(alias)
    installed = apps.get_model("games", "InstalledOpponent").objects.using(alias)
    for game_key in set(profiles.values_list("game_key", flat=True)):
        for name in ("Casual", "Regular", "Expert"):
            installed.create(game_key=game_key, name=name)


class Migration(migrations.Migration):
    dependencies = [("games", "0026_slow_timers")]

    operations = [
        migrations.CreateModel(
            name="InstalledOpponent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game_key", models.CharField(max_length=20)),
                ("name", models.CharField(max_length=20)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game_key", "name"), name="installed_once")
                ]
            },
        ),
        migrations.AddField(
            model_name="botprofile",
            name="face",
            field=models.CharField(
                blank=True,
                choices=games.models.choices.bot_face_choices,
                db_default="",
                default="",
                help_text="A bot with a face of its own sits under this profile’s name.",
                max_length=20,
                verbose_name="face",
            ),
        ),
        migrations.AddField(
            model_name="botprofile",
            name="own_line",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="A line for players. Left empty, it describes the habit, or else the level.",
                max_length=120,
                verbose_name="how it plays",
            ),
        ),
        migrations.AddField(
            model_name="botprofile",
            name="habit",
            field=models.CharField(
                blank=True,
                choices=games.models.choices.habit_choices,
                db_default="",
                default="",
                help_text="A lapse that players can notice and play on.",
                max_length=20,
                verbose_name="habit",
            ),
        ),
        migrations.AddField(
            model_name="botprofile",
            name="habit_rate",
            field=models.FloatField(
                db_default=1,
                default=1,
                help_text="From 0 to 1: the chance that it gives in to its habit.",
                validators=[MinValueValidator(0), MaxValueValidator(1)],
                verbose_name="habit rate",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="bot_face",
            field=models.CharField(blank=True, db_default="", default="", max_length=20),
        ),
        migrations.AddField(
            model_name="player",
            name="fixed_character",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="trial",
            name="against",
            field=models.CharField(
                blank=True, db_default="Regular", default="Regular", max_length=20
            ),
        ),
        migrations.AddField(
            model_name="trial",
            name="rounds",
            field=models.PositiveSmallIntegerField(db_default=1, default=1),
        ),
        migrations.RunPython(note_first_profiles, migrations.RunPython.noop),
    ]
