import json
import sys
from collections.abc import Iterator
from typing import Any, BinaryIO

from django.core.management.base import BaseCommand, CommandParser

from games.catalog import GAMES
from games.engine.analysis import advise
from games.engine.bots import LEVELS
from games.engine.record import MAX_BYTES, BadRecord, read_json, record_from


class Command(BaseCommand):
    help = 'Answer each line of {"record": {...}, "seat": 0} with the move that a bot would make.'
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--bot", required=True, choices=LEVELS, help="the bot's level")
        parser.add_argument("--seed", type=int, default=0, help="one seed gives one answer")

    def handle(self, *args: Any, bot: str, seed: int, **options: Any) -> None:
        for line in _lines(sys.stdin.buffer):
            self.stdout.write(json.dumps(_answer(line, bot, seed)))
            # The program that asked is waiting for this before it writes its next line.
            self.stdout.flush()


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Each line, cut short once it is plainly too long for a record."""
    while line := stream.readline(MAX_BYTES + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_BYTES)
        yield line


def _answer(line: bytes, level: str, seed: int) -> object:
    try:
        question = read_json(line)
        if not isinstance(question, dict) or type(question.get("seat")) is not int:
            raise BadRecord('Each line is one object, such as {"record": {...}, "seat": 0}.')
        move = advise(record_from(question.get("record")), GAMES, question["seat"], level, seed)
    except BadRecord as error:
        return {"ok": False, "error": str(error)}
    return move and move.as_json()
