from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from config.runtime.backups import archives
from config.runtime.locks import replacing_data


class Command(BaseCommand):
    help = "Put a backup in place. The site must be stopped."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="even if the site has people, or is damaged"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        with replacing_data():
            if not replace:
                _insist_on_an_empty_site()
            try:
                aside = archives.restore(file)
            except OSError as error:
                raise CommandError(f"Can't restore {file}: {error.strerror}.") from None
        self.stdout.write("Restored. Start the site, and it brings an older backup up to date.")
        self.stdout.write(f"What it replaced is in {aside}. Delete that once all is well.")


def _insist_on_an_empty_site() -> None:
    try:
        if archives.has_people():
            raise CommandError("This site already has people on it. Add --replace to replace them.")
    except archives.Unreadable as error:
        raise CommandError(f"{error} If it is damaged, add --replace.") from None
