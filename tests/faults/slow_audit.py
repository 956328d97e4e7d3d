"""What docs/slow-games.md and docs/notifications.md promise, checked against a slow match's log."""

import re
from itertools import groupby, pairwise

from games.engine.acts import Act
from tests.faults.slow_players import FirstTurn

NAMES = ("Host", "Friend", "Pixel", "Gizmo")
WHEN = r"\d+ [A-Z][a-z]+ \d{4}, \d\d:\d\d UTC"
# Every word of a push is accounted for, which leaves no room for a card.
SENTENCES = {
    "slow_turn": rf"It’s your turn in %s, until {WHEN}\.",
    "slow_reminder": rf"Your turn in %s runs out on {WHEN}\.",
    "slow_missed": r"You missed a turn in %s, so a stand-in played it\.",
}
FIELDS = {"id", "title", "body", "lang", "tag", "icon", "timestamp", "url", "path"}


def check(table, match, positions, rows):
    turns = list(_turns(positions))
    _check_moves(table, positions, turns)
    plays = (row for row in rows["games.player"] if row["match"] == match["pk"])
    seats = {row["user"]: row["seat"] for row in plays if row["user"]}
    notices = [
        row | {"seat": seats[row["user"]]}
        for row in rows["notifications.notification"]
        if row["user"] in seats
    ]
    assert {row["about"] for row in notices} == {match["pk"]}
    _check_notices(table, turns, notices)
    for player in table.players:
        own = {row["pk"]: row for row in notices if row["seat"] == player.seat}
        _check_pushes(player, positions[0].game, own)


def _turns(positions):
    """Each turn that waited for a person: their seat, and the entry at which it began."""
    for _period, group in groupby(positions[1:], lambda position: position.period):
        during = list(group)
        waited_for = {seat for each in during if not each.table_move for seat in each.waiting_for}
        yield from ((seat, during[0].number) for seat in waited_for - during[0].bots)


def _check_moves(table, positions, turns):
    """The table's own rules hold too, and it plays for nobody who still has time."""
    for before, after in pairwise(positions):
        entry = after.entry
        before.play(entry.move, entry.at, auto=entry.auto, shuffle=entry.shuffle)
        if entry.auto and entry.move != before.table_move:
            assert entry.at >= before.deadline
        if entry.move.do != Act.WAKE and before.period == after.period and not after.over:
            assert after.deadline == before.deadline
    first_seat, _number = turns[0]
    assert positions[-1].misses == (first_seat,) * (table.first_turn is FirstTurn.MISSED)


def _check_notices(table, turns, notices):
    promised = [("slow_turn", seat, str(number)) for seat, number in turns]
    seat, number = turns[0]
    if table.first_turn is not FirstTurn.PROMPT:
        promised.append(("slow_reminder", seat, str(number)))
    if table.first_turn is FirstTurn.MISSED:
        promised.append(("slow_missed", seat, "1"))
    # Who is told of the end depends on who was there in its last seconds.
    of_play = [row for row in notices if row["kind"] != "slow_end"]
    assert sorted((r["kind"], r["seat"], r["occasion"]) for r in of_play) == sorted(promised)
    assert [row for row in of_play if not row["is_cleared"]] == []


def _check_pushes(player, game, notices):
    *others, last = (name for seat, name in enumerate(NAMES) if seat != player.seat)
    match = f"{game.name} with {', '.join(others)} and {last}"
    for message in player.device.messages:
        kind = notices[message["id"]]["kind"]
        assert re.fullmatch(SENTENCES[kind] % match, message["body"])
        assert (message.keys(), message["path"]) == (FIELDS, player.room)


def check_second_copies(tables, faults):
    """One is sent only if a fault falls between a push and the note that it has gone."""
    devices = [player.device for table in tables for player in table.players]
    copies = [(message["id"], message["tag"]) for each in devices for message in each.messages]
    assert len(set(copies)) == len(dict(copies))  # Under one tag, so that a device shows one.
    assert len(copies) - len(set(copies)) <= max(1, len(faults) // 4)
