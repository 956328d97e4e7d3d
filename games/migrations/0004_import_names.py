import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.clock
import games.models.choices


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_rooms"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="botprofile",
            options={
                "ordering": ["game_key", "pk"],
                "verbose_name": "bot profile",
                "verbose_name_plural": "bot profiles",
            },
        ),
        migrations.AlterModelOptions(
            name="report",
            options={
                "ordering": ["pk"],
                "verbose_name": "report",
                "verbose_name_plural": "reports",
            },
        ),
        migrations.AlterModelOptions(
            name="room",
            options={
                "permissions": [("moderate_room", "Can watch, pause and close rooms")],
                "verbose_name": "room",
                "verbose_name_plural": "rooms",
            },
        ),
        migrations.AlterModelOptions(
            name="trial",
            options={"verbose_name": "trial", "verbose_name_plural": "trials"},
        ),
        migrations.AddField(
            model_name="importedmatch",
            name="game_key",
            field=models.CharField(
                blank=True, choices=games.models.choices.game_choices, default="", max_length=20
            ),
        ),
        migrations.AddField(
            model_name="importedmatch",
            name="names",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AlterField(
            model_name="botprofile",
            name="boldness",
            field=models.FloatField(
                default=0.5,
                help_text="From 0 to 1, with 0.5 neutral. A bolder bot calls and Boinks sooner.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(1),
                ],
                verbose_name="boldness",
            ),
        ),
        migrations.AlterField(
            model_name="botprofile",
            name="level",
            field=models.CharField(
                choices=[("casual", "casual"), ("regular", "regular"), ("expert", "expert")],
                default="regular",
                help_text="Its way of thinking. Casual plays on instinct, regular by sound rules of thumb, and expert also searches.",
                max_length=20,
                verbose_name="level",
            ),
        ),
        migrations.AlterField(
            model_name="botprofile",
            name="memory",
            field=models.FloatField(
                default=1,
                help_text="From 0, soon forgetting the cards it saw, to 1, forgetting nothing.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(1),
                ],
                verbose_name="memory",
            ),
        ),
        migrations.AlterField(
            model_name="botprofile",
            name="name",
            field=models.CharField(
                help_text="What hosts see when they add a bot.", max_length=20, verbose_name="name"
            ),
        ),
        migrations.AlterField(
            model_name="importedmatch",
            name="title",
            field=models.CharField(blank=True, max_length=120),
        ),
        migrations.AlterField(
            model_name="match",
            name="status",
            field=models.CharField(
                choices=[
                    ("playing", "Playing"),
                    ("finished", "Finished"),
                    ("abandoned", "Abandoned"),
                ],
                db_index=True,
                default="playing",
                max_length=10,
                verbose_name="status",
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="about",
            field=models.CharField(
                choices=[
                    ("message", "A message"),
                    ("name", "Their name"),
                    ("player", "How they behave"),
                ],
                max_length=10,
                verbose_name="about",
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="note",
            field=models.CharField(blank=True, max_length=300, verbose_name="note"),
        ),
        migrations.AlterField(
            model_name="report",
            name="outcome",
            field=models.CharField(
                blank=True,
                choices=[
                    ("dismissed", "dismissed"),
                    ("warning", "warning"),
                    ("mute", "mute"),
                    ("ban", "ban"),
                ],
                db_index=True,
                max_length=10,
                verbose_name="outcome",
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="reporter",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="reports_made",
                to=settings.AUTH_USER_MODEL,
                verbose_name="reporter",
            ),
        ),
        migrations.AlterField(
            model_name="room",
            name="code",
            field=models.CharField(max_length=6, unique=True, verbose_name="code"),
        ),
        migrations.AlterField(
            model_name="room",
            name="host",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="hosted_rooms",
                to=settings.AUTH_USER_MODEL,
                verbose_name="host",
            ),
        ),
        migrations.AlterField(
            model_name="room",
            name="kind",
            field=models.CharField(
                choices=[("online", "Online"), ("practice", "Practice"), ("lesson", "Lesson")],
                default="online",
                max_length=10,
                verbose_name="kind",
            ),
        ),
        migrations.AlterField(
            model_name="room",
            name="updated_at",
            field=models.DateTimeField(
                db_index=True, default=games.clock.now_datetime, verbose_name="updated at"
            ),
        ),
    ]
