"""Accounts that earlier releases deleted were told that their names go for good."""

import re
from collections.abc import Iterator
from typing import Any

from django.db import migrations

# How release 0.1.0 named an account in its sentences.
IN_SENTENCE = re.compile(r"\S+ \(user (\d+)\)")


def people_in(facts: Any) -> Iterator[dict[str, Any]]:
    if isinstance(facts, dict) and facts.keys() >= {"id", "name", "is_guest"}:
        yield facts
    elif isinstance(facts, dict | list):
        for part in facts.values() if isinstance(facts, dict) else facts:
            yield from people_in(part)


def erase(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    users = set(
        apps.get_model("accounts", "User").objects.using(alias).values_list("pk", flat=True)
    )
    for entry in apps.get_model("accounts", "ModeratorAction").objects.using(alias):
        # A guest's row also goes when they sign in to an account, which deletes nothing.
        gone = [p for p in people_in(entry.facts) if not p["is_guest"] and p["id"] not in users]
        if gone and entry.kind == "renamed":
            gone.append(entry.facts)
        names = {each["name"] for each in gone}
        for each in gone:
            each["name"] = ""
        action = IN_SENTENCE.sub(
            lambda found: found[0] if int(found[1]) in users else f"Anonymous (user {found[1]})",
            " ".join(word for word in entry.action.split(" ") if word not in names),
        )
        if gone or action != entry.action:
            entry.action = action[:400]
            entry.save(update_fields=["action", "facts"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0011_former_names")]

    operations = [migrations.RunPython(erase)]
