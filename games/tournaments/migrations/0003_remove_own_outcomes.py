from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_outcomes_of_matches")]

    operations = [
        migrations.RemoveField("table", "is_void"),
        migrations.RemoveField("seat", "points"),
        migrations.RemoveField("seat", "is_win"),
        migrations.RemoveField("seat", "was_absent"),
    ]
