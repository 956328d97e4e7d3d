from collections import Counter
from typing import Any

from django.db import migrations, models

import games.models.choices

REASONS = {
    "it was a friendly match.": "friendly",
    "a rated match needs a registered person in every seat.": "unregistered",
    "a rated match needs a turn timer.": "untimed",
    "everyone walked out.": "deserted",
    "it was not finished.": "unfinished",
}
STAND_IN_ALLOWANCE = 12


def walked_out(log: Any) -> set[int]:
    """The rule as it stood when these matches were played, so that their places keep a reason."""
    stand_ins, forfeits, covered = set[int](), set[int](), Counter[int]()
    for data, auto in log:
        seat, do = data.get("seat"), data["do"]
        covered[seat] += auto and seat in stand_ins
        if do == "leave" or covered[seat] > STAND_IN_ALLOWANCE:
            forfeits.add(seat)
        if do in ("leave", "stand_in"):
            stand_ins.add(seat)
        elif do in ("back", "hand_over"):
            stand_ins.discard(seat)
    return stand_ins | forfeits


def store_facts(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("games", "Match").objects.using(schema_editor.connection.alias)
    for sentence, reason in REASONS.items():
        matches.filter(unrated_because=sentence).update(unrated_because=reason)
    matches.filter(unrated_because__in=["", "deserted", "unfinished"]).update(started_rated=True)
    for match in matches.filter(started_rated=True).exclude(status="playing").iterator():
        seats = walked_out(match.moves.order_by("number").values_list("data", "auto"))
        match.players.filter(seat__in=seats).update(walked_out=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.AddField("match", "started_rated", models.BooleanField(default=False)),
        migrations.AddField("player", "walked_out", models.BooleanField(default=False)),
        migrations.AlterField(
            "match",
            "unrated_because",
            models.CharField(
                blank=True, choices=games.models.choices.unrated_choices, max_length=80
            ),
        ),
        migrations.RunPython(store_facts),
    ]
