"""The rules for announcements, which clubs and tournaments share."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import Manager
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.limits import Limit
from accounts.models import User
from games import clock
from games.clubs.models.bases import BaseAnnouncement
from games.clubs.services.changes import require_not_muted
from games.errors import Refused
from games.notices import NoticeKind, notify, withdraw

KEPT = 10
POSTS = Limit("announcements", most=10, seconds=24 * 3600)  # For each board.
SAME_WITHIN = timedelta(minutes=5)


@dataclass(frozen=True)
class Board:
    """One gathering's announcements. Change it only while that gathering is locked."""

    posts: Manager[Any]
    kind: NoticeKind
    path: str

    def shown_to(self, viewer: User | None) -> list[BaseAnnouncement]:
        posts = self.posts.select_related("author")
        return list(posts.exclude(author__ignored_by__user=viewer) if viewer else posts)

    def post(self, author: User, text: str, reader_ids: Collection[int]) -> None:
        """Do nothing if it repeats the one just posted, as it has then been sent twice."""
        require_not_muted(author)
        latest = self.posts.filter(created_at__gt=clock.now_datetime() - SAME_WITHIN).first()
        if latest and latest.text == text:
            return
        if not POSTS.spend(self.path):
            words = ngettext(
                "There can be %(count)d announcement a day here. Try again tomorrow.",
                "There can be %(count)d announcements a day here. Try again tomorrow.",
                POSTS.most,
            )
            raise Refused(words % {"count": POSTS.most})
        new = self.posts.create(author=author, text=text)
        notify(self.kind, reader_ids, about=new.pk, path=f"{self.path}#announcements", by=author)
        for pk in list(self.posts.values_list("pk", flat=True)[KEPT:]):
            self.delete(pk)

    def delete(self, pk: int) -> BaseAnnouncement:
        found: BaseAnnouncement | None = self.posts.filter(pk=pk).first()
        if found is None:
            raise Refused(_("That announcement has already been deleted."))
        withdraw(self.kind, about=pk)
        found.delete()
        return found

    def clear_notices(self, user_ids: Collection[int] | None = None) -> None:
        for pk in self.posts.values_list("pk", flat=True):
            withdraw(self.kind, about=pk, user_ids=user_ids)
