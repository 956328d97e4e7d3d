from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0002_exact_points"),
    ]

    operations = [
        migrations.AddField(
            model_name="answer",
            name="is_outdated",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="night",
            name="last_day",
            field=models.DateField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="night",
            name="moved_from",
            field=models.DateTimeField(blank=True, null=True),
        ),
    ]
