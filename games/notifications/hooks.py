from django.conf import settings

from config.runtime.scheduler import Every
from games.notifications import bench, core_kinds, personal_data
from games.notifications.push import status, subscriptions
from games.notifications.services import mailing, pushing, upkeep
from games.notifications.watches import INBOX, UNREAD

bench_crowd = bench.give_devices
notice_kinds = core_kinds.KINDS
own_data = personal_data.export
status_checks = [status.CHECK]
watches = [INBOX, UNREAD]
worker_scripts = ["js/push/worker.js"]
schedule = [
    Every(settings.TABLE_POLL_SECONDS, pushing.queue_if_due),
    Every(60, mailing.queue_if_due, first_after=20),
    Every(30, upkeep.queue_checks_if_due, first_after=10),
    Every(3600, upkeep.queue_tidying_if_due, first_after=120),
    Every(3600, subscriptions.forget_sessionless, first_after=150),
]
