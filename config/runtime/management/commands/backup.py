from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from config.runtime.backups import archives


class Command(BaseCommand):
    help = (
        "Write the database and the secret key to a zip file, which may be an earlier backup of "
        "this site. People can play meanwhile."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not archives.has_people():
            raise CommandError("This site has nobody on it. Is DATA_DIR or DATABASE_URL right?")
        try:
            with archives.writing():
                archives.write(file.resolve(), replace=True)
        except OSError as error:
            raise CommandError(f"Can't write {file}: {error.strerror}.") from None
        self.stdout.write(f"Backed up to {file}. Keep it private.")
