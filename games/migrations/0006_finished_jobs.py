from django.apps.registry import Apps
from django.db import migrations


def mark_finished(apps: Apps, schema_editor: object) -> None:
    for name in ("Review", "Trial"):
        jobs = apps.get_model("games", name).objects
        rows = jobs.values_list("pk", "steps", "results").iterator()
        unfinished = [pk for pk, steps, results in rows if len(results) < steps]
        jobs.exclude(pk__in=unfinished).update(is_running=False)


class Migration(migrations.Migration):
    dependencies = [("games", "0005_running_jobs")]

    operations = [migrations.RunPython(mark_finished, migrations.RunPython.noop)]
