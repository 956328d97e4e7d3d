from pathlib import Path
from typing import Any

from django.contrib.auth import get_user_model
from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connection
from django.db.models.signals import pre_migrate
from django.utils import timezone

from config.runtime import locks
from config.runtime.backups import archives

PREFIX = "before-upgrade-"


class Command(migrate.Command):
    help = f"{migrate.Command.help} A site that has data is backed up first."

    def execute(self, *args: Any, **options: Any) -> Any:
        """Not `handle`, as the checks before it open the database and so must wait their turn."""
        # The signal carries the plan, and isn't sent for --plan or --check.
        sender = get_user_model()._meta.app_config
        pre_migrate.connect(self._back_up, sender)
        try:
            with locks.using_data(), locks.taking_turns("start"):
                return super().execute(*args, **options)
        finally:
            pre_migrate.disconnect(self._back_up, sender)

    def _back_up(self, plan: list[object], **kwargs: Any) -> None:
        if (
            not plan
            or get_user_model()._meta.db_table not in connection.introspection.table_names()
        ):
            return
        try:
            with archives.writing():
                backup = _write_backup()
        except (CommandError, OSError) as error:
            raise CommandError(
                f"The database needs upgrading, but its backup failed, so nothing was changed. "
                f"{error}"
            ) from None
        self.stdout.write(f"Upgrading the database. It was first backed up to {backup}")
        self.stdout.flush()


def _write_backup() -> Path:
    last = max(archives.folder().glob(f"{PREFIX}*.zip"), default=None)
    new = archives.folder() / f"{PREFIX}{timezone.now():%Y%m%d-%H%M%S-%f}.zip"
    archives.write(new)
    # An upgrade that fails at every restart must not fill the disk with copies of the same data.
    if last and archives.fingerprint(last) == archives.fingerprint(new):
        new.unlink()
        return last
    return new
