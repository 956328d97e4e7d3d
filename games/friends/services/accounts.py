"""Keeping friends and invitations in step with accounts."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from games.errors import Refused
from games.friends import barriers, notices
from games.friends.models import Answer, Availability, FriendRequest, Friendship, Invitation
from games.friends.services import friendships, invitations, people, whereabouts
from games.notices import withdraw

_DIRECTIONS = ("sender", "recipient"), ("recipient", "sender")


@transaction.atomic
def inherit(guest: User, user: User) -> None:
    """Move a guest's part to their account. Nothing is lost, even if that passes a limit."""
    people.lock(guest, user)
    if whereabouts.appears_offline(guest):
        whereabouts.appear_offline(user, is_offline=True)
    _inherit_friends(guest, user)
    _inherit_requests(guest, user)
    _inherit_invitations(guest, user)
    _settle_requests(guest, user)
    forget(guest)


def _inherit_friends(guest: User, user: User) -> None:
    had = [user.pk, *user.friendships.values_list("friend", flat=True)]
    guest.friendships.exclude(friend__in=had).update(user=user)
    guest.friend_of.exclude(user__in=had).update(friend=user)


def _inherit_requests(guest: User, user: User) -> None:
    for own, other in _DIRECTIONS:
        for request in FriendRequest.objects.filter(**{own: guest}).exclude(**{other: user}):
            twin = FriendRequest.objects.filter(**{own: user, other: getattr(request, other)})
            if (kept := twin.first()) is None:
                FriendRequest.objects.filter(pk=request.pk).update(**{own: user})
                continue
            kept.is_ignored |= request.is_ignored
            kept.is_withdrawn &= request.is_withdrawn
            kept.save()
            if kept.is_ignored:
                withdraw(notices.REQUEST, about=kept.pk)


def _settle_requests(guest: User, user: User) -> None:
    """The two may have had different dealings with one person."""
    friends = user.friendships.values("friend")
    needless = Q(sender=user, recipient__in=friends) | Q(recipient=user, sender__in=friends)
    friendships.drop_requests(FriendRequest.objects.filter(needless))
    asked = user.friend_requests_sent.filter(is_withdrawn=False).values("recipient")
    # The guest's mutes and blocks haven't moved to the account yet.
    crossing = user.friend_requests_received.filter(sender__in=asked)
    for request in crossing.exclude(barriers.estranged(guest, "sender")):
        with suppress(Refused):  # Then it waits for an answer, as any other does.
            friendships.accept(user, request.sender)


def _inherit_invitations(guest: User, user: User) -> None:
    answered = guest.invitations_received.exclude(answer=Answer.NONE)
    answers = dict(answered.values_list("room", "answer"))
    own = user.invitations_received.exclude(answer=Answer.NONE)
    answers |= dict(own.values_list("room", "answer"))
    answers |= dict.fromkeys(user.memberships.values_list("room", flat=True), Answer.COMING)
    for side, other in _DIRECTIONS:
        for each in Invitation.objects.filter(**{side: guest}).exclude(**{other: user}):
            pair = {side: user, other: getattr(each, other)}
            if not Invitation.objects.filter(room=each.room_id, **pair).exists():
                Invitation.objects.filter(pk=each.pk).update(**pair)
    for room_id in answers.keys() & set(user.invitations_received.values_list("room", flat=True)):
        invitations.record_answer(room_id, user.pk, answers[room_id])


@transaction.atomic
def forget(user: User) -> None:
    """Delete whatever is between this person and others, with the notices of it."""
    either = Q(sender=user) | Q(recipient=user)
    friendships.drop_requests(FriendRequest.objects.filter(either))
    friendships.drop_friendships(Friendship.objects.filter(Q(user=user) | Q(friend=user)))
    invitations.drop(Invitation.objects.filter(either))


def mark_left(guest: User) -> None:
    """Their matches stay, but nobody should be offered them as someone to ask."""
    Availability.objects.update_or_create(user=guest, defaults={"has_left": True})


def own_data(user: User) -> dict[str, object]:
    """It says no more than the pages do: not who ignored a request, nor what was held back."""
    sent = user.friend_requests_sent.select_related("recipient")
    received = FriendRequest.objects.reaching(user).filter(is_withdrawn=False)
    return {
        "appears_offline": whereabouts.appears_offline(user),
        "friends": [
            {"name": each.friend.name, "since": each.since}
            for each in user.friendships.select_related("friend").order_by("pk")
        ],
        "friend_requests_sent": [
            {"to": each.recipient.name, "at": each.sent_at, "cancelled": each.is_withdrawn}
            for each in sent
        ],
        "friend_requests_received": [
            {"from": each.sender.name, "at": each.sent_at, "ignored": each.is_ignored}
            for each in received.select_related("sender")
        ],
        "invitations_sent": [
            {"to": each.recipient.name, **_facts(each)}
            for each in user.invitations_sent.select_related("recipient", "room")
        ],
        "invitations_received": [
            {"from": each.sender.name, **_facts(each)}
            for each in Invitation.objects.reaching(user).select_related("sender", "room")
        ],
    }


def _facts(invitation: Invitation) -> dict[str, object]:
    return {"room": invitation.room.code, "at": invitation.sent_at, "answer": invitation.answer}
