"""Notices of what happens in the core: a rematch, a finished review and a moderator's answer."""

from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from games import clock
from games.models import Match, Member, Report, Review, Room
from games.notices import Notice, NoticeKind, Topic, notify, withdraw
from games.person import Person
from games.rooms.services import presence

REMATCH_LASTS = timedelta(minutes=30)

REMATCHES = Topic("rematches", gettext_lazy("Rematches"), push=True, is_fleeting=True)
REVIEWS = Topic("reviews", gettext_lazy("Finished reviews"))
REPORTS = Topic(
    "reports",
    gettext_lazy("Answers to your reports"),
    mail=True,
    concerns=lambda user: user.reports_made.exists(),
)


def _room_of(notice: Notice) -> Room | None:
    rooms = Room.objects.filter(pk=notice.about, is_closed=False, seats__user=notice.user)
    return rooms.select_related("match").first()


def _asking(room: Room, match_id: int) -> QuerySet[Member]:
    return room.members.filter(wants_rematch_of=match_id)


def _word_rematch_asked(notice: Notice) -> str | None:
    room, match_id = _room_of(notice), notice.facts["match"]
    if room is None or room.match_id not in (None, match_id):  # With none it is in its lobby.
        return None
    asking = [each.user for each in _asking(room, match_id).select_related("user")]
    if not asking or notice.user in asking:
        return None
    if notice.sender and notice.sender in asking:
        name = Person.of(notice.sender).in_sentence
        return _("%(name)s wants a rematch of %(game)s.") % {"name": name, "game": room.game.name}
    return _("Your table wants a rematch of %(game)s.") % {"game": room.game.name}


def _word_rematch_begun(notice: Notice) -> str | None:
    room = _room_of(notice)
    if room is None or room.match_id != notice.facts["match"] or not room.in_play:
        return None
    return _("A rematch of %(game)s has begun, and you have a seat.") % {"game": room.game.name}


def _word_review(notice: Notice) -> str | None:
    match = Match.objects.filter(players__review=notice.about, players__user=notice.user).first()
    if match is None:
        return None
    return _("The coach’s review of your %(game)s match is ready.") % {"game": match.game.name}


def _word_answer(notice: Notice) -> str | None:
    """Which sanction was given, why and by whom is between the moderators and the accused."""
    report = notice.user.reports_made.filter(pk=notice.about).first()
    if report is None:
        return None
    if report.outcome == Report.Outcome.DISMISSED:
        words = _("A moderator has read your report on %(name)s, and has closed it.")
    else:
        words = _("A moderator has acted on your report on %(name)s. Thank you.")
    return words % {"name": Person(report.shown_name).in_sentence}


REMATCH_ASKED = NoticeKind("rematch_asked", REMATCHES, _word_rematch_asked, is_urgent=True)
REMATCH_BEGUN = NoticeKind("rematch_begun", REMATCHES, _word_rematch_begun, is_urgent=True)
REVIEW_READY = NoticeKind("review_ready", REVIEWS, _word_review)
REPORT_ANSWERED = NoticeKind("report_answered", REPORTS, _word_answer)
KINDS = [REMATCH_ASKED, REMATCH_BEGUN, REVIEW_READY, REPORT_ANSWERED]


def _call_back(kind: NoticeKind, room: Room, by: User, besides: set[int]) -> None:
    """Tell those who have a seat but aren't at the room, once for each match."""
    seated = room.seats.exclude(user=None).values_list("user", flat=True)
    wanted = {(room.pk, pk) for pk in seated if pk not in besides}
    notify(
        kind,
        [pk for _room, pk in wanted - presence.present(wanted)],
        about=room.pk,
        path=room.get_absolute_url(),
        occasion=str(room.match_id),
        by=by,
        facts={"match": room.match_id},
        expires_at=clock.now_datetime() + REMATCH_LASTS,
    )


def rematch_asked(room: Room, user: User, wanted: bool) -> None:
    if room.match_id is None:
        return
    asking = set(_asking(room, room.match_id).values_list("user", flat=True))
    withdraw(REMATCH_ASKED, about=room.pk, user_ids=asking or None)
    if wanted:
        _call_back(REMATCH_ASKED, room, user, besides=asking)


def match_started(room: Room, host: User) -> None:
    if room.matches.count() > 1:
        withdraw(REMATCH_ASKED, about=room.pk)
        _call_back(REMATCH_BEGUN, room, host, besides={host.pk})


def match_ended(match: Match) -> None:
    if match.room_id:
        withdraw(REMATCH_BEGUN, about=match.room_id)


def review_finished(review: Review) -> None:
    if user_id := review.player.user_id:
        path = reverse("match", args=[review.player.match.slug], fragment="coach")
        notify(REVIEW_READY, [user_id], about=review.pk, path=path)


def report_resolved(report: Report, moderator: User) -> None:
    if report.reporter_id and report.reporter_id != moderator.pk:
        notify(REPORT_ANSWERED, [report.reporter_id], about=report.pk, path=reverse("conduct"))
