from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_log_facts"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="formerly",
            field=models.ManyToManyField(
                editable=False, related_name="successors", to=settings.AUTH_USER_MODEL
            ),
        ),
    ]
