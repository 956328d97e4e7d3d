from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from games.rooms.services import housekeeping


class Command(BaseCommand):
    help = "Delete expired guests, rooms and sessions now. A running site does so by itself."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="only count them")

    def handle(self, *args: Any, dry_run: bool, **options: Any) -> None:
        guests, rooms = housekeeping.stale_guests().count(), housekeeping.stale_rooms().count()
        if not dry_run:
            housekeeping.clear_stale()
        self.stdout.write(
            f"{'Would clear' if dry_run else 'Cleared'} guests: {guests}, rooms: {rooms}."
        )
