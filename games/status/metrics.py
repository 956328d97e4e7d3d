"""The whole site's figures for Prometheus, read when it asks, from whichever process it asks."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress

from django.db import Error
from django.http import HttpResponse
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    InfoMetricFamily,
    Metric,
)
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.registry import Collector

from config.runtime import health
from config.runtime.models import Delivery
from config.runtime.tasks.queue import failures
from config.runtime.version import VERSION
from games import capacity
from games.findings import State
from games.models import Match
from games.status import error_log, report
from games.status.checks import backups, disk

_OF_A_PROCESS: dict[str, tuple[str, Callable[[capacity.Load], float]]] = {
    "tables": ("Tables that a process is running.", lambda load: load.tables),
    "sockets": ("Sockets at a process's tables.", lambda load: load.sockets),
    "sockets_waiting": ("Sockets that have yet to be let in.", lambda load: load.waiting),
    "event_loop_lag_seconds": ("How late the event loop runs.", lambda load: load.lag),
    "move_backlog_seconds": ("How long moves wait to be stored.", lambda load: load.backlog),
}


def exposition() -> HttpResponse:
    return HttpResponse(generate_latest(SiteCollector()), content_type=CONTENT_TYPE_PLAIN_0_0_4)


class SiteCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        yield InfoMetricFamily("boyoboink_build", "The site's version.", {"version": VERSION})
        yield from _load()
        with suppress(OSError):  # The checks report it.
            yield from _files()
        is_up = not health.database_fault()
        yield _gauge("database_up", "Whether the database answers.", is_up)
        if is_up:  # Or each query would wait for it in turn.
            with suppress(Error):
                yield _states()
                yield from _stored()


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"boyoboink_{name}", meaning, value)


def _gauges(name: str, meaning: str, label: str, values: dict[str, float]) -> Metric:
    family = GaugeMetricFamily(f"boyoboink_{name}", meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family


def _load() -> Iterator[Metric]:
    loads = capacity.loads()
    for name, (meaning, read) in _OF_A_PROCESS.items():
        yield _gauges(name, meaning, "process", {load.process: read(load) for load in loads})
    moves = CounterMetricFamily("boyoboink_moves", "Moves made in a process.", labels=["process"])
    for load in loads:
        moves.add_metric([load.process], load.moves)
    yield moves
    yield _gauge("full", "Whether new matches are refused.", capacity.is_full())


def _files() -> Iterator[Metric]:
    free = {name: float(shutil.disk_usage(path).free) for name, path in disk.places().items()}
    yield _gauges("disk_free_bytes", "Free space on a folder's disk.", "folder", free)
    if last := backups.latest():
        meaning = "When the last daily backup was made."
        yield _gauge("last_backup_timestamp_seconds", meaning, last[0].timestamp())


def _states() -> Metric:
    meaning = "1 for the state that a row of the status page is in."
    family = GaugeMetricFamily("boyoboink_check_state", meaning, labels=["check", "state"])
    for row in report.rows():
        for state in State:
            family.add_metric([row.check.key, state.name.lower()], row.state == state)
    return family


def _stored() -> Iterator[Metric]:
    in_play = Match.objects.filter(status=Match.Status.PLAYING).count()
    yield _gauge("matches_in_play", "Matches that have begun and not ended.", in_play)
    yield _gauge("failed_tasks", "Tasks whose last try failed.", failures().count())
    yield _gauge("recent_errors", "As on the status page.", error_log.recent_count())
    accepted = {
        each.service: each.accepted_at.timestamp()
        for each in Delivery.objects.all()
        if each.accepted_at
    }
    meaning = "When something last got through."
    yield _gauges("last_delivery_timestamp_seconds", meaning, "service", accepted)
