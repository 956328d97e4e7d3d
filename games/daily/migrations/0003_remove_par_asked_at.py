from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("daily", "0002_own_days")]

    operations = [migrations.RemoveField("deal", "par_asked_at")]
