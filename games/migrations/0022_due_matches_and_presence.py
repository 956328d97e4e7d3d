import django.db.models.functions.datetime
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0021_room_kinds"),
    ]

    operations = [
        migrations.CreateModel(
            name="Presence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("user_id", models.BigIntegerField()),
                ("place", models.CharField(max_length=40)),
                ("reporter", models.CharField(blank=True, db_index=True, max_length=300)),
                ("seen_at", models.FloatField()),
            ],
        ),
        migrations.AddField(
            model_name="match",
            name="due_at",
            field=models.DateTimeField(
                db_default=django.db.models.functions.datetime.Now(), editable=False
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="status",
            field=models.CharField(
                choices=[
                    ("playing", "Playing"),
                    ("finished", "Finished"),
                    ("abandoned", "Abandoned"),
                    ("void", "Void"),
                ],
                default="playing",
                max_length=10,
                verbose_name="status",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["status", "due_at"], name="matches_by_due"),
        ),
        migrations.AddConstraint(
            model_name="presence",
            constraint=models.UniqueConstraint(
                fields=("place", "user_id", "reporter"), name="present_once"
            ),
        ),
    ]
