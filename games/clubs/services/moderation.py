"""What moderators do to clubs. Each writes the log."""

from django.db import transaction
from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.moderation import record
from games.clubs.models import Club
from games.clubs.notices import nights as night_notices
from games.clubs.services import announcements, clubs, members, publicity
from games.clubs.services.changes import changing, lock
from games.errors import Refused


class LogKind(TextChoices):
    RENAMED_CLUB = "renamed_club", gettext_lazy("Renamed the club %(club)s to %(name)s")
    HANDED_OVER_CLUB = (
        "handed_over_club",
        gettext_lazy("Made %(person)s the owner of the club %(club)s"),
    )
    CANCELLED_NIGHT = "cancelled_night", gettext_lazy("Deleted a game night of the club %(club)s")
    UNNAMED_SEASON = (
        "unnamed_season",
        gettext_lazy("Deleted the name %(name)s of a season of %(club)s"),
    )
    CLOSED_CLUB = "closed_club", gettext_lazy("Closed the club %(club)s")
    UNLISTED_CLUB = "unlisted_club", gettext_lazy("Unlisted the club %(club)s")
    LET_LIST_CLUB = "let_list_club", gettext_lazy("Let the club %(club)s be listed again")
    DELETED_CLUB_POST = (
        "deleted_club_post",
        gettext_lazy("Deleted an announcement by %(person)s in the club %(club)s"),
    )


@transaction.atomic
def rename(moderator: User, club: Club, name: str, reason: str) -> None:
    lock(club)
    record(moderator, LogKind.RENAMED_CLUB, reason, club=club.name, name=name)
    club.name = name
    club.save()


def hand_over(moderator: User, club: Club, member_id: int, reason: str) -> None:
    with changing(club):
        heir = club.members.current().filter(pk=member_id).first()
        if heir is None or heir.user is None or heir.owns:
            raise Refused(_("Pick someone else from this club."))
        members.make_owner(heir)
        record(
            moderator, LogKind.HANDED_OVER_CLUB, reason, club=club.name, person=heir.user.for_log
        )


def cancel_night(moderator: User, club: Club, night_id: int, reason: str) -> None:
    with changing(club):
        if not club.nights.filter(pk=night_id).delete()[0]:
            raise Refused(_("That game night has been cancelled."))
        night_notices.forget(night_id)
        record(moderator, LogKind.CANCELLED_NIGHT, reason, club=club.name)


@transaction.atomic
def delete_announcement(moderator: User, club: Club, announcement_id: int, reason: str) -> None:
    lock(club)
    author = announcements.board(club).delete(announcement_id).author
    record(moderator, LogKind.DELETED_CLUB_POST, reason, club=club.name, person=author.for_log)


def set_unlisted(moderator: User, club: Club, reason: str, *, is_unlisted: bool) -> None:
    with changing(club):
        publicity.set_unlisted_by_staff(club, is_unlisted=is_unlisted)
        kind = LogKind.UNLISTED_CLUB if is_unlisted else LogKind.LET_LIST_CLUB
        record(moderator, kind, reason, club=club.name)


@transaction.atomic
def unname_season(moderator: User, club: Club, season_id: int, reason: str) -> None:
    """Delete a season's name, so that it goes by its number. The club itself can't do this."""
    lock(club)
    for season in club.seasons.filter(pk=season_id).exclude(name=""):
        record(moderator, LogKind.UNNAMED_SEASON, reason, club=club.name, name=season.name)
        season.name = ""
        season.save(update_fields=["name"])


@transaction.atomic
def close(moderator: User, club: Club, reason: str) -> None:
    """Close a club and, unlike when its owner closes it, hide its pages."""
    lock(club)
    if club.closed_by_staff:
        raise Refused(_("This club is closed."))
    club.closed_by_staff = True
    clubs.mark_closed(club)
    club.save()
    record(moderator, LogKind.CLOSED_CLUB, reason, club=club.name)
