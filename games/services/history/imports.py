"""Records that people bring from elsewhere."""

from django.db import transaction

from accounts.limits import Limit
from accounts.models import User
from accounts.names import tidy
from games.catalog import GAMES
from games.engine.moves import parse_move
from games.engine.record import BadRecord, Record, read_record, replay
from games.models import ImportedMatch
from games.services.errors import Refused
from games.services.history import records

KEPT_EACH = 20
IMPORTS = Limit("imports", most=60, seconds=3600)
MAX_MOVES = 2_500  # In a round. Each step of a replay folds the record again.
MAX_NAME = 40


def check(content: bytes) -> Record:
    """The record, tidied, if it can be replayed."""
    try:
        record = read_record(content)
        if any(len(each.moves) > MAX_MOVES for each in record.rounds):
            raise Refused(f"A round here has over {MAX_MOVES:,} moves, which is too many to show.")
        match = replay(record, GAMES)
    except BadRecord as error:
        place = "Round {}, move {}: ".format(*(n + 1 for n in error.place)) if error.place else ""
        raise Refused(f"{place}{error}") from None
    record.game, record.options = match.game.key, dict(match.options)
    for seat, player in enumerate(record.players, start=1):
        player.name = tidy(player.name)[:MAX_NAME] or f"Seat {seat}"
        player.bot = player.bot and tidy(player.bot)[:MAX_NAME]
    for recorded, shuffle in zip(record.rounds, match.shuffles, strict=True):
        recorded.stack = [str(card) for card in shuffle.stack]
        recorded.moves = [
            parse_move(data, match.game.verbs).as_json() | _annotations(data)
            for data in recorded.moves
        ]
    return record


def _annotations(data: dict[str, object]) -> dict[str, object]:
    kinds = {"at": int, "auto": bool}
    return {key: data[key] for key, kind in kinds.items() if type(data.get(key)) is kind}


@transaction.atomic
def keep(user: User, record: Record) -> ImportedMatch:
    title = f"{GAMES[record.game].name}: {', '.join(player.name for player in record.players)}"
    kept = user.imports.create(title=title[:120], record=records.encode(record).decode())
    user.imports.filter(pk__in=list(user.imports.values_list("pk", flat=True)[KEPT_EACH:])).delete()
    return kept
