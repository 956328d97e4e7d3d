"""What keeps a lobby's answers and the home page's invitations current."""

from collections.abc import Set

from games.friends.models import Answer, Invitation
from games.watches import Watch, stamps_from


def _answers(room_ids: Set[int]) -> dict[int, str]:
    current = Invitation.objects.current().filter(room__in=room_ids).order_by("pk")
    return stamps_from(current.values_list("room", "room__host", "sender", "recipient", "answer"))


def _invitations(user_ids: Set[int]) -> dict[int, str]:
    waiting = Invitation.objects.current().filter(recipient__in=user_ids, answer=Answer.NONE)
    return stamps_from(waiting.values_list("recipient", "pk"))


ANSWERS = Watch("invitation_answers", _answers)
INVITATIONS = Watch("invitations", _invitations)
