from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0004_import_names")]

    operations = [
        migrations.AddField(name, "is_running", models.BooleanField(db_index=True, default=True))
        for name in ("review", "trial")
    ]
