"""Accounts that earlier releases deleted were told that their names go for good."""

from typing import Any

from django.db import migrations


def erase(apps: Any, schema_editor: Any) -> None:
    reports = apps.get_model("games", "Report").objects.using(schema_editor.connection.alias)
    for report in reports.filter(accused=None):
        for line in report.evidence:
            if line["by_accused"]:
                line["author"] = ""
        report.accused_name = ""
        report.save(update_fields=["accused_name", "evidence"])


class Migration(migrations.Migration):
    dependencies = [("games", "0019_usual_search_budget")]

    operations = [migrations.RunPython(erase)]
