"""What keeps the page of friends, a lobby's answers and the home page's invitations current."""

from collections.abc import Set

from django.db.models import Max

from games.friends.models import Answer, FriendRequest, Invitation
from games.friends.services import whereabouts
from games.models import Player
from games.watches import Watch, stamps_from


def _answers(room_ids: Set[int]) -> dict[int, str]:
    current = Invitation.objects.current().filter(room__in=room_ids).order_by("pk")
    return stamps_from(current.values_list("room", "room__host", "sender", "recipient", "answer"))


def _invitations(user_ids: Set[int]) -> dict[int, str]:
    waiting = Invitation.objects.current().filter(recipient__in=user_ids, answer=Answer.NONE)
    return stamps_from(waiting.values_list("recipient", "pk"))


def _friends(user_ids: Set[int]) -> dict[int, str]:
    requests = FriendRequest.objects.filter(is_withdrawn=False).order_by("pk")
    received = requests.filter(recipient__in=user_ids, is_ignored=False)
    sent = requests.filter(sender__in=user_ids)  # Its sender must not learn that one is ignored.
    plays = Player.objects.filter(user__in=user_ids).order_by("user")
    return stamps_from(
        [
            *received.values_list("recipient", "pk"),
            *sent.values_list("sender", "pk"),
            *plays.values_list("user").annotate(Max("match")),
            *whereabouts.facts(user_ids),
        ]
    )


FRIENDS = Watch("friends", _friends)
ANSWERS = Watch("invitation_answers", _answers)
INVITATIONS = Watch("invitations", _invitations)
