"""Brings stored matches into line: void ones, stand-ins, and tallies of a person's own play.

Nobody becomes absent here. Outside tournaments, a stand-in's place stood when these were played.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.db import migrations

from games.catalog import GAMES
from games.engine import feats, playback
from games.engine.record import BadRecord, play_out, record_from

FEAT_MOVES = ["tap", "tap_rival", "call", "boink"]


def stood_in(log: Any) -> Iterator[int]:
    stand_ins = set[int]()
    for data, auto in log:
        seat, do = data.get("seat"), data.get("do")
        if do in ("leave", "stand_in"):
            stand_ins.add(seat)
        elif do in ("back", "hand_over"):
            stand_ins.discard(seat)
        elif auto and seat in stand_ins and do != "continue":
            yield seat


def record_of(match: Any) -> Any:
    rounds = [
        {"seed": each.seed, "stack": each.stack, "restacks": each.restacks, "moves": []}
        for each in match.rounds.order_by("index")
    ]
    verbs = GAMES[match.game_key].verbs
    for index, data, auto in match.moves.order_by("number").values_list("round", "data", "auto"):
        if data["do"] in verbs:
            rounds[index]["moves"].append(data | {"auto": auto})
    players = [{"name": ""}] * match.players.count()
    set_up = {"game": match.game_key, "options": match.options, "first": match.first}
    return record_from({"format": 2, "players": players, "rounds": rounds, **set_up})


def recount(match: Any, tallies: Any) -> None:
    record = record_of(match)
    end = play_out(record, GAMES)
    tries, successes = Counter[tuple[int, str]](), Counter[tuple[int, str]]()
    for index in range(len(end.scores)):
        for each in feats.own_counts(playback.positions(record, end, index)[-1]):
            tries[each.seat, each.feat] += each.tries
            successes[each.seat, each.feat] += each.successes
    people = dict(match.players.exclude(user=None).values_list("seat", "pk"))
    tallies.filter(player__match=match).delete()
    for (seat, feat), count in tries.items():
        if seat in people:
            tallies.create(
                player_id=people[seat], feat=feat, tries=count, successes=successes[seat, feat]
            )


def store_outcomes(apps: Any, schema_editor: Any) -> None:
    def rows(model: str, app: str = "games") -> Any:
        return apps.get_model(app, model).objects.using(schema_editor.connection.alias)

    def with_moves(**where: object) -> Any:
        return rows("Match").filter(pk__in=rows("Move").filter(**where).values("match"))

    for match in with_moves(data__do__in=["leave", "stand_in"]).exclude(status="playing"):
        seats = set(stood_in(match.moves.order_by("number").values_list("data", "auto")))
        match.players.filter(seat__in=seats).update(participation="stand_in")
    rows("Player").filter(walked_out=True).update(participation="walked_out")

    voided = rows("Match").filter(unrated_because="voided")
    rows("Player").filter(match__in=voided).update(place=None)
    voided.update(status="void", unrated_because="")
    rows("Permission", "auth").filter(codename="void_match").update(name="Can void a result")

    for match in with_moves(auto=True, data__do__in=FEAT_MOVES):
        with suppress(BadRecord, LookupError, ValueError):  # A damaged match keeps what it has.
            recount(match, rows("Tally"))


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("games", "0016_participation"),
    ]

    operations = [migrations.RunPython(store_outcomes)]
