"""Who was absent, and which tables are void, move from the tournament to its matches."""

from typing import Any

from django.db import migrations


def place_the_absent_last(match: Any, absent: set[int]) -> None:
    players = list(match.players.all())
    present = [each.place for each in players if each.seat not in absent]
    for player in players:
        if player.seat in absent:
            player.participation, player.place = "absent", len(present) + 1 if present else None
        else:
            player.place = 1 + sum(place < player.place for place in present)
        player.save(update_fields=["participation", "place"])
    if not present:
        match.status = "abandoned"


def move_outcomes(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("tournaments", "Table").objects.using(schema_editor.connection.alias)
    for table in tables.select_related("match"):
        match = table.match
        if absent := set(table.seats.filter(was_absent=True).values_list("number", flat=True)):
            place_the_absent_last(match, absent)
        if table.is_void:
            match.players.update(place=None)
            match.status, match.ended_at = "void", match.ended_at or match.started_at
        match.save(update_fields=["status", "ended_at"])


class Migration(migrations.Migration):
    dependencies = [("games", "0017_stored_outcomes"), ("tournaments", "0001_initial")]

    operations = [migrations.RunPython(move_outcomes)]
