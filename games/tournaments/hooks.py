from collections.abc import Collection

from django.conf import settings

from accounts.models import User
from config.runtime.scheduler import Every
from games.models import Match
from games.tournaments import notices, personal_data
from games.tournaments.models import Table, Tournament
from games.tournaments.services import moderation, rounds, start_time, tables
from games.tournaments.watches import CALL, STANDINGS

admin_menu = {"play": ["Tournament"]}
bench_strains = {"tournament": "games.tournaments.strain.CROWD"}
log_kinds = moderation.LogKind
moderator_permissions = ["tournaments.view_tournament", "tournaments.moderate_tournament"]
notice_kinds = notices.KINDS
own_data = personal_data.own_data
room_kind = tables.ROOM_KIND
schedule = [
    Every(settings.TABLE_POLL_SECONDS, rounds.advance_due),
    Every(settings.TABLE_POLL_SECONDS, start_time.attend_due),
]
watches = [CALL, STANDINGS]


def match_events(match_ids: Collection[int]) -> dict[int, Tournament]:
    played = Table.objects.filter(match__in=match_ids, tournament__closed_by_staff=False)
    return {each.match_id: each.tournament for each in played.select_related("tournament")}


def match_labels(match_ids: Collection[int]) -> dict[int, str]:
    played = Table.objects.filter(match__in=match_ids).values_list("match", flat=True)
    return dict.fromkeys(played, str(tables.ROOM_KIND.label))


def may_open_match(match: Match, user: User) -> bool:
    """The club's own answer leaves out a table that was ended before it had a result."""
    own = user.club_roles.current().filter(club__closed_by_staff=False)
    return own.filter(club__tournaments__tables__match=match).exists()
