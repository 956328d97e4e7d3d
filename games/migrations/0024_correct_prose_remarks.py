import re

from django.apps.registry import Apps
from django.db import migrations

# It meant "could have done without", but reads as advice to keep the card that was better played.
SPARED = re.compile(r"You could have spared (.+), and kept (.+) for a later trick\.")


def reword(apps: Apps, schema_editor: object) -> None:
    reviews = apps.get_model("games", "Review").objects
    for review in reviews.filter(results__icontains="You could have spared"):
        for remark in (each for old in review.results if isinstance(old, list) for each in old):
            if spared := SPARED.fullmatch(remark.get("reason", "")):
                verb = "Boink with" if remark["better"].startswith("Boink") else "play"
                remark["reason"] = spared.expand(
                    rf"It was better to {verb} \1, and keep \2 for a later trick."
                )
        review.save()


class Migration(migrations.Migration):
    dependencies = [("games", "0023_queued_jobs")]

    operations = [migrations.RunPython(reword, migrations.RunPython.noop)]
