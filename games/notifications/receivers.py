"""What notifications do when a notice is given, a page is shown or an account changes."""

from typing import Any

from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Ignore, User
from accounts.signals import guest_signed_in, user_banned, user_changed
from games import signals
from games.models import Match, Report, Review, Room
from games.notices import notified, withdrawn
from games.notifications import core_kinds, personal_data
from games.notifications.push import receivers  # noqa: F401
from games.notifications.services import preferences, storing, visits


@receiver(notified)
def store(sender: object, signal: object, **notice: Any) -> None:
    storing.store(**notice)


@receiver(withdrawn)
def withdraw(sender: object, signal: object, **which: Any) -> None:
    storing.withdraw(**which)


@receiver(signals.page_shown)
def note_visit(request: HttpRequest, user: User, **kwargs: Any) -> None:
    visits.read_notices_of_page(request, user)
    if "HX-Request" not in request.headers:  # A forgotten tab may poll from anywhere.
        preferences.remember_surroundings(request, user)


@receiver(post_save, sender=Ignore)
def clear_from_ignored(instance: Ignore, **kwargs: Any) -> None:
    storing.clear_from(instance.other_id, [instance.user_id])


@receiver([user_changed, user_banned])
def clear_from_silenced(user: User, **kwargs: Any) -> None:
    if storing.is_silenced(user):
        storing.clear_from(user.pk)


@receiver(guest_signed_in)
def inherit_from_guest(guest: User, user: User, **kwargs: Any) -> None:
    personal_data.inherit(guest, user)


@receiver(pre_delete, sender=User)
def forget_sender(instance: User, **kwargs: Any) -> None:
    personal_data.forget_sender(instance)


@receiver(signals.rematch_asked)
def tell_of_request(room: Room, user: User, wanted: bool, **kwargs: Any) -> None:
    core_kinds.rematch_asked(room, user, wanted)


@receiver(signals.match_started)
def tell_of_rematch(room: Room, host: User, **kwargs: Any) -> None:
    core_kinds.match_started(room, host)


@receiver(signals.match_ended)
def clear_rematch(match: Match, **kwargs: Any) -> None:
    core_kinds.match_ended(match)


@receiver(signals.review_finished)
def tell_of_review(review: Review, **kwargs: Any) -> None:
    core_kinds.review_finished(review)


@receiver(signals.report_resolved)
def tell_reporter(report: Report, moderator: User, **kwargs: Any) -> None:
    core_kinds.report_resolved(report, moderator)
