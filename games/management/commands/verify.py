import json
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from games.catalog import GAMES
from games.engine.record import MAX_BYTES, BadRecord, outcome_of, read_record, replay


class Command(BaseCommand):
    help = "Replay match records by the rules, and print one line of JSON for each."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="a record, or - for stdin")

    def handle(self, *args: Any, files: list[str], **options: Any) -> None:
        all_ok = True
        for name in files:
            verdict = _verdict(name)
            all_ok &= verdict["ok"]
            self.stdout.write(json.dumps(verdict))
        if not all_ok:
            sys.exit(1)


def _verdict(name: str) -> dict[str, Any]:
    try:
        record = read_record(_read(name))
        match = replay(record, GAMES)
    except BadRecord as error:
        place = dict(zip(("round", "move"), error.place or (), strict=False))
        return {"ok": False, **place, "error": str(error)}
    return {
        "ok": True,
        "finished": match.finished,
        "scores": match.scores,
        "totals": match.totals,
        "winners": outcome_of(record, match).winners,
        "table": match.game.rules.summary(match.state),
    }


def _read(name: str) -> bytes:
    if name == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    try:
        with Path(name).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadRecord(f"Can't read {name}: {error.strerror}.") from None
