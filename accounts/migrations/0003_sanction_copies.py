import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_look_alike_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="sanction",
            name="copy_of",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="copies",
                to="accounts.sanction",
            ),
        ),
    ]
