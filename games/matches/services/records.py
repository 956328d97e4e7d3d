"""Builds the record of a stored match (docs/records.md)."""

import msgspec
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.dates import spell_out
from games.engine.acts import ACTS
from games.engine.record import Record, RecordedPlayer, RecordedRound, format_for
from games.errors import Refused
from games.matches.services import log
from games.models import Match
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
        return _record(match)


def record_to_review(match: Match) -> Record:
    """The private record, with a lesson's scripted moves marked as automatic."""
    record = private_record_of(match)
    for move in record.rounds[0].moves[: match.given_moves]:
        move["auto"] = True
    return record


def _record(match: Match) -> Record:
    rounds: list[RecordedRound] = []
    dealt_at = 0.0
    for entry in log.entries(match.pk):
        if entry.shuffle:
            stack, *restacks = entry.shuffle.codes
            rounds.append(
                RecordedRound(seed=entry.shuffle.seed, stack=stack, restacks=restacks or None)
            )
            dealt_at = entry.at
        elif entry.move.do not in ACTS:
            move = entry.move.as_json() | {"at": round(1000 * (entry.at - dealt_at))}
            rounds[-1].moves.append(move | {"auto": True} if entry.auto else move)
    for recorded, scores in zip(rounds, match.rounds.values_list("scores", flat=True), strict=True):
        recorded.scores = scores
    players = list(match.players.select_related("user"))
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
