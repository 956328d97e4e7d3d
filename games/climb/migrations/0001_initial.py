import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.models.choices


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0027_opponents"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Challenge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game_key",
                    models.CharField(choices=games.models.choices.game_choices, max_length=20),
                ),
                ("opponent_name", models.CharField(max_length=20)),
                ("opponent_rating", models.IntegerField()),
                ("is_excused", models.BooleanField(default=False)),
                ("settled_at", models.DateTimeField(null=True)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("tied_with", models.PositiveSmallIntegerField(default=0)),
                ("score", models.IntegerField(null=True)),
                ("rating_before", models.IntegerField(null=True)),
                ("rating_after", models.IntegerField(null=True)),
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="challenge",
                        to="games.match",
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.botprofile",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="challenges",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SoloRating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game_key",
                    models.CharField(choices=games.models.choices.game_choices, max_length=20),
                ),
                ("rating", models.FloatField()),
                ("deviation", models.FloatField()),
                ("challenges", models.PositiveIntegerField(default=0)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="solo_ratings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("user", "game_key"), name="one_solo_rating_a_game"
                    )
                ]
            },
        ),
    ]
