"""Builds the record of a stored match (docs/records.md)."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

import msgspec
from django.db.models import TextField
from django.db.models.functions import Cast
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.dates import spell_out
from games.engine.acts import ACTS, Act
from games.engine.record import Record, RecordedPlayer, RecordedRound, format_for
from games.engine.shuffle import Shuffle
from games.errors import Refused
from games.grouping import grouped
from games.matches.services import log
from games.models import Match, Move, Player, Round
from games.person import OUTSIDE


def require_over(match: Match) -> None:
    if match.in_play:
        raise Refused(_("This match is still in play, so its cards are secret."))


class StillSecret(Refused):
    def __init__(self, match: Match) -> None:
        assert match.secret_until
        words = _("Others may yet play this match’s deals, so its cards are secret until %(when)s.")
        super().__init__(words % {"when": spell_out(match.secret_until)})


def require_revealed(match: Match) -> None:
    if match.is_secret:
        raise StillSecret(match)


def record_of(match: Match) -> Record:
    """The record to give out. It is refused while the match's deals are secret."""
    require_revealed(match)
    return private_record_of(match)


def private_record_of(match: Match) -> Record:
    """The record with any secret seeds. Only one seat's view of it may leave the server."""
    require_over(match)
    with log.reading(match.pk), translation.override("en"):
        return _record(match, _read([match])[match.pk])


def records_of(matches: Sequence[Match]) -> dict[int, Record]:
    """By id, in three queries. For any that is left out, `record_of` gives it or says why not."""
    revealed = [match for match in matches if not (match.in_play or match.is_secret)]
    found = {}
    with suppress(log.Unreadable), translation.override("en"):
        with log.reading(f"among {[match.pk for match in revealed]}"):
            stored = _read(revealed)
        for match in revealed:
            with suppress(log.Unreadable), log.reading(match.pk):
                found[match.pk] = _record(match, stored[match.pk])
    return found


def record_to_review(match: Match) -> Record:
    """The private record, with a lesson's scripted moves marked as automatic."""
    record = private_record_of(match)
    for move in record.rounds[0].moves[: match.given_moves]:
        move["auto"] = True
    return record


class _Stored(NamedTuple):
    players: list[Player]
    rounds: list[Round]
    entries: list[Any]


def _read(matches: Sequence[Match]) -> dict[int, _Stored]:
    players = Player.objects.filter(match__in=matches).select_related("user")
    seated = grouped(players, "match_id")
    rounds = grouped(Round.objects.filter(match__in=matches), "match_id")
    moves = Move.objects.filter(match__in=matches).order_by("match_id", "number")
    rows = moves.values_list("match_id", "round", Cast("data", TextField()), "auto", "at")
    entries = {pk: list(own) for pk, own in groupby(rows, itemgetter(0))}
    return {m.pk: _Stored(seated[m.pk], rounds[m.pk], entries.get(m.pk, [])) for m in matches}


@lru_cache(maxsize=4096)
def _written(data: str) -> dict[str, int | str]:
    """A stored move as a record has it. Few differ, and parsing each is most of a download."""
    return log.move_from(json.loads(data)).as_json()


def _rounds(stored: _Stored) -> list[RecordedRound]:
    rounds: list[RecordedRound] = []
    by_index, dealt_at = {each.index: each for each in stored.rounds}, 0.0
    for _match, index, data, auto, at in stored.entries:
        move = _written(data)
        if move["do"] == Act.DEAL:
            rounds.append(_dealt(by_index.pop(index)))
            dealt_at = at.timestamp()
        elif move["do"] not in ACTS:
            move = move | {"at": round(1000 * (at.timestamp() - dealt_at))}
            rounds[-1].moves.append(move | {"auto": True} if auto else move)
    if by_index:
        raise ValueError("A round's deal is missing.")
    return rounds


def _dealt(row: Round) -> RecordedRound:
    stack, *restacks = Shuffle.written(row.seed, row.stack, row.restacks or ()).codes
    return RecordedRound(seed=row.seed, stack=stack, restacks=restacks or None, scores=row.scores)


def _record(match: Match, stored: _Stored) -> Record:
    players, rounds = stored.players, _rounds(stored)
    record = Record(
        format=format_for(match.game, match.options, rounds),
        game=match.game_key,
        options=match.options,
        players=[
            RecordedPlayer(each.name, OUTSIDE if each.is_outside_bot else each.bot or None)
            for each in players
        ],
        first=match.first,
        rounds=rounds,
    )
    return record.with_outcome(match.outcome(players))


def encode(record: Record) -> bytes:
    return msgspec.json.format(msgspec.json.encode(record), indent=1)
