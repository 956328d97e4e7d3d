"""Records that people bring from elsewhere."""

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.limits import Limit
from accounts.models import User
from accounts.text import tidy
from games import quotas
from games.catalog import GAMES
from games.engine.moves import parse_move
from games.engine.record import BadRecord, Record, format_for, read_record, replay
from games.errors import Refused
from games.language import translate
from games.matches.services import records
from games.models import ImportedMatch

MOST_EACH = 100
IMPORTS = Limit("imports", most=60, seconds=3600)
MAX_MOVES = 2_500  # In a round. Each step of a replay folds the record again.
MAX_NAME = 40


def check(content: bytes) -> Record:
    """Validate an uploaded record and return it in canonical form, or raise `Refused`."""
    try:
        record = read_record(content)
        if any(len(each.moves) > MAX_MOVES for each in record.rounds):
            words = ngettext(
                "A round here has over %(most)s move, which is too many to show.",
                "A round here has over %(most)s moves, which is too many to show.",
                MAX_MOVES,
            )
            raise Refused(words % {"most": number_format(MAX_MOVES, force_grouping=True)})
        match = replay(record, GAMES)
    except BadRecord as error:
        raise Refused(_explain(error)) from None
    record.game, record.options = match.game.key, dict(match.options)
    record.format = format_for(match.game, match.options)
    for player in record.players:
        player.name = tidy(player.name)[:MAX_NAME]
        player.bot = player.bot and tidy(player.bot)[:MAX_NAME]
    for recorded, shuffle in zip(record.rounds, match.shuffles, strict=True):
        recorded.stack = [str(card) for card in shuffle.stack]
        recorded.moves = [
            parse_move(data, match.game.verbs).as_json() | _annotations(data)
            for data in recorded.moves
        ]
    return record


def _explain(error: BadRecord) -> str:
    reason = translate(error.args[0])
    if error.place is None:
        return reason
    about = {"round": error.place[0] + 1, "move": error.place[1] + 1, "reason": reason}
    return _("Round %(round)d, move %(move)d: %(reason)s") % about


def _annotations(data: dict[str, object]) -> dict[str, object]:
    kinds = {"at": int, "auto": bool}
    return {key: data[key] for key, kind in kinds.items() if type(data.get(key)) is kind}


def require_under_limit(user: User) -> None:
    quotas.IMPORTED_BYTES.require(user)
    if user.imports.count() >= MOST_EACH:
        words = ngettext(
            "You can keep %(most)d import. Delete it first.",
            "You can keep %(most)d imports. Delete one of them first.",
            MOST_EACH,
        )
        raise Refused(words % {"most": MOST_EACH})


def keep(user: User, record: Record) -> ImportedMatch:
    names, text = [player.name for player in record.players], records.encode(record).decode()
    quotas.IMPORTED_BYTES.spend(user, len(text))
    return user.imports.create(game_key=record.game, names=names, record=text)
