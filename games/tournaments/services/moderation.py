"""What moderators do to tournaments. Each writes the log."""

from django.db import transaction
from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.moderation import record
from games.clubs.services import publicity
from games.errors import Refused
from games.moderation.services import voiding
from games.tournaments import notices
from games.tournaments.models import Tournament
from games.tournaments.services import rounds, tables
from games.tournaments.services.changes import changing, require_not_over


class LogKind(TextChoices):
    RENAMED_TOURNAMENT = (
        "renamed_tournament",
        gettext_lazy("Renamed the tournament %(tournament)s to %(name)s"),
    )
    VOIDED_TABLE = (
        "voided_table",
        gettext_lazy("Voided table %(table)d of round %(round)d in the tournament %(tournament)s"),
    )
    ENDED_TOURNAMENT = "ended_tournament", gettext_lazy("Ended the tournament %(tournament)s")
    CLOSED_TOURNAMENT = (
        "closed_tournament",
        gettext_lazy("Ended and hid the tournament %(tournament)s"),
    )
    UNLISTED_TOURNAMENT = (
        "unlisted_tournament",
        gettext_lazy("Unlisted the tournament %(tournament)s"),
    )
    LET_LIST_TOURNAMENT = (
        "let_list_tournament",
        gettext_lazy("Let the tournament %(tournament)s be listed again"),
    )
    DELETED_EVENT_POST = (
        "deleted_event_post",
        gettext_lazy("Deleted an announcement by %(person)s in the tournament %(tournament)s"),
    )


def rename(moderator: User, tournament: Tournament, name: str, reason: str) -> None:
    with changing(tournament):
        record(moderator, LogKind.RENAMED_TOURNAMENT, reason, tournament=tournament.name, name=name)
        tournament.name = name


@transaction.atomic
def void_table(moderator: User, tournament: Tournament, table_id: int, reason: str) -> None:
    voiding.require_no_stake(moderator, tables.find(tournament, table_id).match)
    table = rounds.void_table(tournament, table_id)
    where = {"tournament": tournament.name, "round": table.round, "table": table.number}
    record(moderator, LogKind.VOIDED_TABLE, reason, **where)


def delete_announcement(
    moderator: User, tournament: Tournament, announcement_id: int, reason: str
) -> None:
    with changing(tournament):
        author = notices.board(tournament).delete(announcement_id).author
        facts = {"tournament": tournament.name, "person": author.for_log}
        record(moderator, LogKind.DELETED_EVENT_POST, reason, **facts)


def set_unlisted(
    moderator: User, tournament: Tournament, reason: str, *, is_unlisted: bool
) -> None:
    with changing(tournament):
        publicity.set_unlisted_by_staff(tournament, is_unlisted=is_unlisted)
        kind = LogKind.UNLISTED_TOURNAMENT if is_unlisted else LogKind.LET_LIST_TOURNAMENT
        record(moderator, kind, reason, tournament=tournament.name)


def end(moderator: User, tournament: Tournament, reason: str) -> None:
    with changing(tournament):
        require_not_over(tournament)
        rounds.end(tournament)
        record(moderator, LogKind.ENDED_TOURNAMENT, reason, tournament=tournament.name)


def close(moderator: User, tournament: Tournament, reason: str) -> None:
    """End it, and hide its pages."""
    with changing(tournament):
        if tournament.closed_by_staff:
            raise Refused(_("A moderator has closed this tournament."))
        rounds.end(tournament)
        tournament.closed_by_staff = True
        notices.clear(tournament)
        record(moderator, LogKind.CLOSED_TOURNAMENT, reason, tournament=tournament.name)
