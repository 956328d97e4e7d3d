"""The match record: reading one, and replaying it by the rules. See docs/records.md."""

import codecs
import json
import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import msgspec
from msgspec import UNSET, Struct, UnsetType

from games.engine.game import AnyGame
from games.engine.match import Match
from games.engine.moves import IllegalMove, MalformedMove, Step, parse_move
from games.engine.options import BadOption, Options, clean_options
from games.engine.outcome import Outcome, Participation
from games.engine.record_errors import explain_bad_json, explain_bad_shape
from games.engine.shuffle import ImpossibleStack, Shuffle
from games.engine.text import Sentence, gettext_noop, sentence

FORMAT = 1
# A reader of format 1 ignores options that it doesn't know, so it would misread house rules.
HOUSE_RULES_FORMAT = 2
MAX_BYTES = 5_000_000

_SEED = re.compile(r"[ -~]{1,128}")


class BadRecord(Exception):
    """A record that can't be read or played. `place` is (round, move) if a move is at fault.

    Its message, `args[0]`, is English that `games.language.translate` can translate.
    """

    def __init__(self, message: str, place: tuple[int, int] | None = None) -> None:
        super().__init__(message)
        self.place = place


class RecordedPlayer(Struct, omit_defaults=True):
    name: str
    bot: str | None = None


class RecordedRound(Struct, kw_only=True, omit_defaults=True):
    seed: str
    stack: list[str] = []
    restacks: Any = None  # Read only in format 2, as a list of stacks.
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
    # The outcome, where the cards don't tell it. Each list is of seats.
    stand_in: list[int] | UnsetType = UNSET
    absent: list[int] | UnsetType = UNSET
    walked_out: list[int] | UnsetType = UNSET
    void: bool | UnsetType = UNSET

    def seats_by_participation(self) -> dict[Participation, list[int]]:
        return {each: getattr(self, each) or [] for each in Participation if each}

    def with_outcome(self, outcome: Outcome) -> "Record":
        seats = {each.value: list(outcome.seats(each)) or UNSET for each in Participation if each}
        return msgspec.structs.replace(self, void=outcome.is_void or UNSET, **seats)


def format_for(game: AnyGame, options: Options, rounds: Iterable[RecordedRound] = ()) -> int:
    """The oldest format that can hold such a match."""
    is_newer = game.departures(options) or any(each.restacks for each in rounds)
    return HOUSE_RULES_FORMAT if is_newer else FORMAT


def read_record(content: bytes) -> Record:
    return record_from(read_json(content))


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# Byte by byte, as detectors take one stray byte to mean that every name is in Windows-1252.
codecs.register_error("windows-1252", _as_windows_1252)


def read_json(content: bytes) -> object:
    if content.startswith(b"PK\x03\x04"):
        raise BadRecord(
            gettext_noop(
                "This is a zip file, such as “Download all” makes. "
                "Unzip it, and choose one of the .json files inside."
            )
        )
    if len(content) > MAX_BYTES:
        raise BadRecord(
            gettext_noop("This file is over 5 MB, which is too large for a match record.")
        )
    try:
        return json.loads(content.decode(json.detect_encoding(content), "windows-1252"))
    except (ValueError, RecursionError) as error:
        raise BadRecord(explain_bad_json(error)) from None


def record_from(data: object) -> Record:
    """A record from JSON that is already parsed."""
    if not isinstance(data, dict):
        raise BadRecord(gettext_noop("A match record is one JSON object, in curly brackets."))
    # Checked before the shape, which a newer format is free to change.
    version = data.get("format")
    if type(version) is int and version not in (FORMAT, HOUSE_RULES_FORMAT):
        words = gettext_noop(
            "This record is in format %(theirs)d, and this site reads formats 1 to %(ours)d."
        )
        raise BadRecord(sentence(words, theirs=version, ours=HOUSE_RULES_FORMAT))
    try:
        return msgspec.convert(data, Record)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadRecord(explain_bad_shape(error)) from None


def _reason(error: Exception) -> Sentence:
    """An error's message, in the form that stays translatable inside another."""
    message = error.args[0]
    return message if isinstance(message, Sentence) else sentence(str(error).replace("%", "%%"))


def play_out(record: Record, games: Mapping[str, AnyGame]) -> Match:
    """The match after the record's last move."""
    [(match, _)] = deque(steps(record, games), maxlen=1)
    return match


def replay(record: Record, games: Mapping[str, AnyGame]) -> Match:
    """Play the record out, and raise `BadRecord` unless it gives the scores that it claims."""
    match = play_out(record, games)
    if match.in_round and record.rounds[-1].scores is not None:
        words = gettext_noop(
            "The record has scores for round %(round)d, but its moves stop before that round "
            "ends. Its last moves are missing."
        )
        raise BadRecord(sentence(words, round=len(record.rounds)))
    for number, (recorded, scores) in enumerate(zip(record.rounds, match.scores, strict=False), 1):
        if recorded.scores not in (None, list(scores)):
            words = gettext_noop(
                "Round %(round)d plays out to the scores %(scores)s, but the record says "
                "%(recorded)s. Its seed, moves or scores have been changed."
            )
            claimed = f"{recorded.scores!s:.80}"
            raise BadRecord(sentence(words, round=number, scores=list(scores), recorded=claimed))
    return match


def outcome_of(record: Record, end: Match) -> Outcome:
    """The outcome of a record, given the match that replaying it ends in."""
    listed = record.seats_by_participation().items()
    by_seat = {seat: participation for participation, seats in listed for seat in seats}
    participation = (by_seat.get(seat, Participation.FULL) for seat in range(end.seats))
    return Outcome.of(end, participation, is_void=bool(record.void))


def steps(
    record: Record, games: Mapping[str, AnyGame]
) -> Iterator[tuple[Match, Step[Any, Any] | None]]:
    """The match after each deal and each move, with what came of the move."""
    match = _set_up(record, games)
    for index, recorded in enumerate(record.rounds):
        try:
            match = match.deal(_shuffle(recorded, record.format))
        except (IllegalMove, ValueError) as error:
            words = gettext_noop("Round %(round)d can't be dealt. %(reason)s")
            raise BadRecord(sentence(words, round=index + 1, reason=_reason(error))) from None
        yield match, None
        for number, data in enumerate(recorded.moves):
            try:
                match, step = match.play(parse_move(data, match.game.verbs))
            except (IllegalMove, MalformedMove, ImpossibleStack) as error:
                raise BadRecord(error.args[0], (index, number)) from None
            yield match, step


def game_of(record: Record, games: Mapping[str, AnyGame]) -> AnyGame:
    game = games.get(record.game.strip().lower())
    if game is None:
        *others, last = games
        words = gettext_noop("%(value)s is not a game here. Choose %(others)s or %(last)s.")
        raise BadRecord(
            sentence(words, value=f"{record.game!r:.30}", others=", ".join(others), last=last)
        )
    return game


def _options(record: Record, game: AnyGame) -> Options:
    if record.format == FORMAT:
        return clean_options(game.options, record.options)
    known = [option.key for option in game.all_options]
    if unknown := [key for key in record.options if key not in known]:
        words = gettext_noop("%(game)s has no option %(key)s. Its options are %(known)s.")
        key = f"{unknown[0]!r:.30}"
        raise BadOption(sentence(words, game=game.name, key=key, known=", ".join(known)))
    return game.clean_options(record.options)


def _set_up(record: Record, games: Mapping[str, AnyGame]) -> Match:
    game = game_of(record, games)
    try:
        options = _options(record, game)
    except BadOption as error:
        raise BadRecord(error.args[0]) from None
    match = Match(game, options, len(record.players), record.first)
    if match.seats not in game.seats:
        words = gettext_noop(
            "%(game)s is for %(fewest)d to %(most)d players, and this record has %(seats)d."
        )
        limits = {"fewest": game.seats[0], "most": game.max_seats}
        raise BadRecord(sentence(words, game=game.name, seats=match.seats, **limits))
    if not 0 <= match.first < match.seats:
        words = gettext_noop('"first" must be a seat from 0 to %(last)d.')
        raise BadRecord(sentence(words, last=match.seats - 1))
    for key, seats in record.seats_by_participation().items():
        if not all(0 <= seat < match.seats for seat in seats):
            words = gettext_noop('"%(key)s" must list seats from 0 to %(last)d.')
            raise BadRecord(sentence(words, key=key.value, last=match.seats - 1))
    if not record.rounds:
        raise BadRecord(gettext_noop("This record has no rounds. It needs at least one."))
    if len(record.rounds) > match.rounds:
        words = gettext_noop("This record has %(rounds)d rounds, and its options allow %(most)d.")
        raise BadRecord(sentence(words, rounds=len(record.rounds), most=match.rounds))
    return match


def _shuffle(recorded: RecordedRound, version: int) -> Shuffle:
    if not _SEED.fullmatch(recorded.seed):
        raise ValueError(gettext_noop("A seed is 1 to 128 printable ASCII characters."))
    restacks = [] if version == FORMAT or recorded.restacks is None else recorded.restacks
    if not (isinstance(restacks, list) and all(isinstance(each, list) for each in restacks)):
        raise ValueError(gettext_noop('"restacks" must be a list of lists of cards.'))
    return Shuffle.written(recorded.seed, recorded.stack, restacks)
