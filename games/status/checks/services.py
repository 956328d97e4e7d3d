"""What /healthz says of the database, Redis and the load."""

import asyncio

from asgiref.sync import async_to_sync
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from config.runtime import health
from games import broadcast, capacity
from games.findings import Check, Finding, State


def _is_redis_down() -> bool:
    if loop := broadcast.tables_loop:  # It has a connection already.
        return bool(asyncio.run_coroutine_threadsafe(health.channel_layer_fault(), loop).result(30))
    return bool(async_to_sync(health.channel_layer_fault)())


def _look(request: HttpRequest | None) -> list[Finding]:
    """A fault's own words are left out, as they may quote an address with its password."""
    found = []
    if health.database_fault():
        advice = _("Start it, or check DATABASE_URL.")
        found.append(Finding(State.BAD, _("The database doesn’t answer."), advice))
    if settings.REDIS_URL and _is_redis_down():
        text = _("Redis doesn’t answer, so news between processes is slow.")
        found.append(Finding(State.BAD, text, _("Start it, or check REDIS_URL.")))
    if capacity.is_full():
        text = _(
            "The site is full. Matches under way go on, and new ones are refused until it eases."
        )
        advice = _("If this keeps happening, give the site a faster machine or more processes.")
        found.append(Finding(State.BAD, text, advice))
    well = _("The database answers, and there is room for more matches.")
    return found or [Finding(State.GOOD, well)]


CHECK = Check("services", gettext_lazy("Database and load"), _look)
