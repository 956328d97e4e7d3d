from django.conf import settings
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from config.runtime.scheduler import Every
from games.engine.pace import DAY
from games.models import Player
from games.slow import notices
from games.slow.services import starts, tending
from games.slow.watches import TABLES

slow_timers = [
    (DAY, _("1 day a turn")),
    (3 * DAY, _("3 days a turn")),
    (7 * DAY, _("7 days a turn")),
]
schedule = [
    Every(settings.TABLE_POLL_SECONDS, tending.sweep),
    Every(600, starts.queue_overlooked, first_after=90),
]
notice_kinds = notices.KINDS
watches = [TABLES]
kept_guests = Q(
    pk__in=Player.objects.filter(match__progress__isnull=False).exclude(user=None).values("user")
)
