from django.db import migrations, models

import games.models.kinds


class Migration(migrations.Migration):
    dependencies = [("games", "0020_erase_deleted_names")]

    operations = [
        migrations.AlterField(
            "room",
            "kind",
            models.CharField(
                choices=games.models.kinds.kind_choices,
                default="online",
                max_length=10,
                verbose_name="kind",
            ),
        ),
    ]
