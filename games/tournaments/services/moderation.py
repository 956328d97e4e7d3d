"""What moderators do to tournaments. Each writes the log."""

from django.db import transaction
from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.moderation import record
from games.errors import Refused
from games.moderation.services import voiding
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
        record(moderator, LogKind.CLOSED_TOURNAMENT, reason, tournament=tournament.name)
