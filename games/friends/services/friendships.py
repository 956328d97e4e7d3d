"""Asking to be friends, answering, and parting."""

from datetime import timedelta
from enum import StrEnum

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.limits import Limit
from accounts.models import User
from games import clock
from games.errors import Refused
from games.friends import barriers, notices
from games.friends.models import FriendRequest, Friendship
from games.friends.services import people
from games.notices import notify, withdraw

MAX_FRIENDS = 200
MAX_OPEN_REQUESTS = 50
REQUESTS = Limit("friend-requests", most=20, seconds=3600)
ACCEPTANCE_SHOWN_FOR = timedelta(days=7)


class Standing(StrEnum):
    """Where two people stand, as one of them sees it."""

    NONE = "none"
    SENT = "sent"
    RECEIVED = "received"
    FRIENDS = "friends"


def standing(user: User, other: User) -> Standing:
    if user.friendships.filter(friend=other).exists():
        return Standing.FRIENDS
    if FriendRequest.objects.waiting_for(user).filter(sender=other).exists():
        return Standing.RECEIVED
    if user.friend_requests_sent.filter(recipient=other, is_withdrawn=False).exists():
        return Standing.SENT
    return Standing.NONE


@transaction.atomic
def ask(user: User, other: User) -> Standing:
    """Ask to be friends, which makes them friends if the other has asked too."""
    people.lock(user, other)
    people.require_not_ignoring(user, other)
    if user.friendships.filter(friend=other).exists():
        return Standing.FRIENDS
    if has_asked(other, user):
        befriend(user, other)
        return Standing.FRIENDS
    earlier = user.friend_requests_sent.filter(recipient=other).first()
    if earlier and not earlier.is_withdrawn:
        return Standing.SENT
    _require_may_ask(user)
    if earlier:  # It is the same request again, so they aren't told a second time.
        earlier.is_withdrawn = False
        earlier.save(update_fields=["is_withdrawn"])
        return Standing.SENT
    request = user.friend_requests_sent.create(recipient=other)
    if FriendRequest.objects.waiting_for(other).filter(pk=request.pk).exists():
        notify(notices.REQUEST, [other.pk], about=request.pk, path=reverse("friends"), by=user)
    return Standing.SENT


def has_asked(sender: User, recipient: User) -> bool:
    """An ignored request counts, so that asking in return is how to think better of it."""
    requests = FriendRequest.objects.reaching(recipient)
    return requests.filter(sender=sender, is_withdrawn=False).exists()


def _require_may_ask(user: User) -> None:
    _require_room(user)
    if FriendRequest.objects.sent_by(user).count() >= MAX_OPEN_REQUESTS:
        words = _("You have as many requests waiting as you can (%(most)d). Cancel one first.")
        raise Refused(words % {"most": MAX_OPEN_REQUESTS})
    if not REQUESTS.spend(user.pk):
        raise Refused(_("You have asked a lot of people. Try again in an hour."))


def _is_full(user: User) -> bool:
    """Friends who aren't listed don't count, as they can't be seen to be removed."""
    return user.friendships.exclude(barriers.unlisted(user, "friend")).count() >= MAX_FRIENDS


def _require_room(user: User) -> None:
    if _is_full(user):
        words = _("You have as many friends as you can (%(most)d). Remove one first.")
        raise Refused(words % {"most": MAX_FRIENDS})


@transaction.atomic
def accept(user: User, other: User) -> None:
    people.lock(user, other)
    if user.friendships.filter(friend=other).exists():
        return
    if not has_asked(other, user):
        raise Refused(_("That request is no longer open."))
    befriend(user, other)


def befriend(user: User, asker: User) -> None:
    """Call with both locked."""
    _require_room(user)
    if _is_full(asker):
        raise Refused(_("%(name)s has no room for another friend.") % {"name": asker.name})
    drop_requests(
        FriendRequest.objects.filter(sender__in=[user, asker], recipient__in=[user, asker])
    )
    user.friendships.create(friend=asker)
    theirs = asker.friendships.create(friend=user)
    until = clock.now_datetime() + ACCEPTANCE_SHOWN_FOR
    path = reverse("friends")
    notify(notices.ACCEPTANCE, [asker.pk], about=theirs.pk, path=path, by=user, expires_at=until)


@transaction.atomic
def ignore(user: User, other_id: int) -> None:
    _close(user.friend_requests_received.filter(sender=other_id), is_ignored=True)


@transaction.atomic
def cancel(user: User, other_id: int) -> None:
    _close(user.friend_requests_sent.filter(recipient=other_id), is_withdrawn=True)


def _close(requests: QuerySet[FriendRequest], **how: bool) -> None:
    requests.update(**how)
    for request in requests:
        withdraw(notices.REQUEST, about=request.pk)


@transaction.atomic
def unfriend(user: User, other_id: int) -> None:
    if other := User.objects.filter(people.is_friend(user), pk=other_id).first():
        people.lock(user, other)
        sides = Q(user=user, friend=other) | Q(user=other, friend=user)
        drop_friendships(Friendship.objects.filter(sides))


def drop_requests(requests: QuerySet[FriendRequest]) -> None:
    for request in requests:
        withdraw(notices.REQUEST, about=request.pk)
    requests.delete()


def drop_friendships(sides: QuerySet[Friendship]) -> None:
    for side in sides.filter(since__gt=clock.now_datetime() - ACCEPTANCE_SHOWN_FOR):
        withdraw(notices.ACCEPTANCE, about=side.pk)
    sides.delete()
