from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0017_stored_outcomes")]

    operations = [migrations.RemoveField("player", "walked_out")]
