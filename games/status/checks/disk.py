import shutil
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.http import HttpRequest
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from config.runtime import disk
from config.runtime.backups import archives, daily
from games.findings import Check, Finding, State


def places() -> dict[str, Path]:
    """The backups' folder is listed only if it has a disk of its own."""
    data, backups = settings.DATA_DIR, settings.DATA_DIR / archives.FOLDER
    if backups.exists() and backups.stat().st_dev != data.stat().st_dev:
        return {"data": data, "backups": backups}
    return {"data": data}


def _look(request: HttpRequest | None) -> list[Finding]:
    advice = _("Delete what you don’t need, such as old backups, or make the disk larger.")
    if disk.is_full():
        return [
            Finding(State.BAD, _("The database’s disk is full, so nothing can be saved."), advice)
        ]
    # More than a backup needs, so that the host hears while there is still time.
    size = archives.database_size() if connection.vendor == "sqlite" else 0
    wanted, found = 2 * (daily.MARGIN + size), []
    for place in places().values():
        free = shutil.disk_usage(place).free
        if free < wanted:
            text = _("Only %(free)d MB is free for this folder, and it should have %(wanted)d MB.")
            text %= {"free": free // 10**6, "wanted": wanted // 10**6}
            found.append(Finding(State.BAD, text, advice, str(place)))
        else:
            text = _("%(free)s GB is free for this folder.")
            text %= {"free": floatformat(free / 10**9, 1)}
            found.append(Finding(State.GOOD, text, quote=str(place)))
    return found


CHECK = Check("disk", gettext_lazy("Disk"), _look)
