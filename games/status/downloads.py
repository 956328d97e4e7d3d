"""Which backups an admin may take away. One holds the seeds of the matches that were in play."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import moderation
from accounts.models import ModeratorAction, User
from config.runtime.backups import archives
from games import clock
from games.errors import Refused
from games.models import Match, Player


class LogKind(TextChoices):
    DOWNLOADED = "downloaded_backup", gettext_lazy("Downloaded the backup %(file)s")


@dataclass(frozen=True)
class Backup:
    path: Path
    size: int
    written_at: datetime
    is_withheld: bool


def backups_for(user: User) -> list[Backup]:
    """The newest first."""
    since = _playing_since(user)
    found = [Backup(path, size, at, bool(since and since <= at)) for path, size, at in _files()]
    return sorted(found, key=lambda backup: backup.written_at, reverse=True)


def _files() -> Iterator[tuple[Path, int, datetime]]:
    for path in (settings.DATA_DIR / archives.FOLDER).glob("*.zip"):
        if not path.is_symlink() and archives.is_backup(path):
            with suppress(FileNotFoundError):  # It has just been pruned.
                status = path.stat()
                yield path, status.st_size, clock.as_datetime(status.st_mtime)


def _playing_since(user: User) -> datetime | None:
    """When the oldest match began in which they or their bots could gain by knowing the cards."""
    seats, own = Player.objects.filter(match=OuterRef("pk")), Q(user=user) | Q(user__owner=user)
    has_rival = Exists(seats.exclude(user=None).exclude(user=user))
    matches = Match.objects.filter(Exists(seats.filter(own)), status=Match.Status.PLAYING)
    at_stake = matches.filter(Q(started_rated=True) | Q(secret_until__isnull=False) | has_rival)
    return at_stake.order_by("started_at").values_list("started_at", flat=True).first()


def take(user: User, name: str) -> BinaryIO:
    """The name is only compared with those in the folder. Nothing is given that isn't logged."""
    backup = next((each for each in backups_for(user) if each.path.name == name), None)
    if backup is None:
        raise Refused(_("That backup is no longer there."))
    if backup.is_withheld:
        raise Refused(_("That backup holds the cards of a match that you or your bot are playing."))
    try:
        file = backup.path.open("rb")
    except FileNotFoundError:
        raise Refused(_("That backup is no longer there.")) from None
    try:
        facts = {"file": name, "by": user.pk, "written_at": backup.written_at.isoformat()}
        moderation.record(user, LogKind.DOWNLOADED, **facts)
    except Exception:
        file.close()
        raise
    return file


def newest_taken_by(user: User) -> datetime | None:
    taken = ModeratorAction.objects.filter(kind=LogKind.DOWNLOADED, facts__by=user.pk)
    return max((datetime.fromisoformat(each.facts["written_at"]) for each in taken), default=None)
