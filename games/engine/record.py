"""The match record: reading one, and replaying it by the rules. See docs/records.md."""

import re
from collections import deque
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec import UNSET, Struct, UnsetType

from games.engine.cards import parse_card
from games.engine.game import AnyGame
from games.engine.match import Match
from games.engine.moves import IllegalMove, MalformedMove, Step, parse_move
from games.engine.options import BadOption, clean_options
from games.engine.outcome import Outcome
from games.engine.record_file import MAX_BYTES as MAX_BYTES
from games.engine.record_file import BadRecord as BadRecord
from games.engine.record_file import read_json as read_json
from games.engine.shuffle import Shuffle

FORMAT = 1

_SEED = re.compile(r"[ -~]{1,128}")


class RecordedPlayer(Struct, omit_defaults=True):
    name: str
    bot: str | None = None


class RecordedRound(Struct, kw_only=True, omit_defaults=True):
    seed: str
    stack: list[str] = []
    # Read one at a time while replaying, so that the first fault is the one reported.
    moves: list[Any] = []
    scores: list[int] | None = None  # As they were played, so that an edit can be noticed.


class Record(Struct, kw_only=True):
    format: int
    game: str
    options: dict[str, Any] = {}
    players: list[RecordedPlayer]
    first: int = 0
    rounds: list[RecordedRound]
    walked_out: list[int] | UnsetType = UNSET  # Seats that place last in a rated match.


def read_record(content: bytes) -> Record:
    return record_from(read_json(content))


def record_from(data: object) -> Record:
    """A record from JSON that is already parsed."""
    if not isinstance(data, dict):
        raise BadRecord("A match record is one JSON object, in curly brackets.")
    # Checked before the shape, which a newer format is free to change.
    version = data.get("format")
    if type(version) is int and version != FORMAT:
        raise BadRecord(f"This record is in format {version}, and this site reads format {FORMAT}.")
    try:
        return msgspec.convert(data, Record)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadRecord(f"This is not a match record: {_plainly(error)}.") from None


def _plainly(error: Exception) -> str:
    """msgspec's words, for someone who edits JSON by hand."""
    words = str(error).replace("Object missing required field", "it has no").replace("`$.", "`")
    return words.replace("Expected", "expected").replace(" - at ", ", at ").replace("`", '"')


def replay(record: Record, games: Mapping[str, AnyGame]) -> Match:
    """The match after the record's last move."""
    [(match, _)] = deque(steps(record, games), maxlen=1)
    for number, (recorded, scores) in enumerate(zip(record.rounds, match.scores, strict=False), 1):
        if recorded.scores not in (None, list(scores)):
            raise BadRecord(
                f"Round {number} plays out to the scores {list(scores)}, but the record says "
                f"{recorded.scores!s:.80}. Its seed, moves or scores have been changed."
            )
    return match


def outcome_of(record: Record, end: Match) -> Outcome:
    """`end` is the record, replayed."""
    return Outcome.of(end, frozenset(record.walked_out or ()))


def steps(
    record: Record, games: Mapping[str, AnyGame]
) -> Iterator[tuple[Match, Step[Any, Any] | None]]:
    """The match after each deal and each move, with what came of the move."""
    match = _set_up(record, games)
    for index, recorded in enumerate(record.rounds):
        try:
            match = match.deal(_shuffle(recorded))
        except (IllegalMove, ValueError) as error:
            raise BadRecord(f"Round {index + 1} can't be dealt. {error}") from None
        yield match, None
        for number, data in enumerate(recorded.moves):
            try:
                match, step = match.play(parse_move(data, match.game.verbs))
            except (IllegalMove, MalformedMove) as error:
                raise BadRecord(str(error), (index, number)) from None
            yield match, step


def game_of(record: Record, games: Mapping[str, AnyGame]) -> AnyGame:
    game = games.get(record.game.strip().lower())
    if game is None:
        raise BadRecord(f"{record.game!r:.30} is not a game here. Choose {' or '.join(games)}.")
    return game


def _set_up(record: Record, games: Mapping[str, AnyGame]) -> Match:
    game = game_of(record, games)
    try:
        options = clean_options(game.options, record.options)
    except BadOption as error:
        raise BadRecord(str(error)) from None
    match = Match(game, options, len(record.players), record.first)
    if match.seats not in game.seats:
        raise BadRecord(f"{game.name} is for {game.seat_range}, and this record has {match.seats}.")
    if not 0 <= match.first < match.seats:
        raise BadRecord(f'"first" must be a seat from 0 to {match.seats - 1}.')
    if not all(0 <= seat < match.seats for seat in record.walked_out or ()):
        raise BadRecord(f'"walked_out" must list seats from 0 to {match.seats - 1}.')
    if not 1 <= len(record.rounds) <= match.rounds:
        raise BadRecord(
            f"This record has {len(record.rounds)} rounds. "
            f"It needs at least one, and its options allow {match.rounds}."
        )
    return match


def _shuffle(recorded: RecordedRound) -> Shuffle:
    if not _SEED.fullmatch(recorded.seed):
        raise ValueError("A seed is 1 to 128 printable ASCII characters.")
    return Shuffle(recorded.seed, tuple(parse_card(code) for code in recorded.stack))
