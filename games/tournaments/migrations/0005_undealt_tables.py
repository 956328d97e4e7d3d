from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0004_announcements_and_listing"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="undealt",
            field=models.JSONField(blank=True, null=True),
        ),
    ]
