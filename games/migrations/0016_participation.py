from django.db import migrations, models

import games.models.choices


class Migration(migrations.Migration):
    dependencies = [("games", "0015_search_budget_help")]

    operations = [
        migrations.AddField(
            "player",
            "participation",
            models.CharField(
                blank=True,
                choices=games.models.choices.participation_choices,
                db_default="",
                default="",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            "match",
            "status",
            models.CharField(
                choices=[
                    ("playing", "Playing"),
                    ("finished", "Finished"),
                    ("abandoned", "Abandoned"),
                    ("void", "Void"),
                ],
                db_index=True,
                default="playing",
                max_length=10,
                verbose_name="status",
            ),
        ),
        migrations.AlterModelOptions(
            "match",
            {
                "permissions": [("void_match", "Can void a result")],
                "verbose_name": "match",
                "verbose_name_plural": "matches",
            },
        ),
    ]
