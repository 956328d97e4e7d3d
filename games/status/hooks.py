from config.runtime.scheduler import Every
from games.status import alarms, downloads, error_log
from games.status.checks import backups

log_kinds = downloads.LogKind
notice_kinds = [alarms.TURNED_BAD]
seeds_seen = downloads.newest_taken_by
schedule = [
    Every(10, error_log.collect),
    Every(60, backups.queue_reading_if_due, first_after=55),
    Every(alarms.LOOK_SECONDS, alarms.look, first_after=60),
]
