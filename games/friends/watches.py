"""What keeps a lobby's list of answers current."""

from collections.abc import Set

from games.friends.models import Invitation
from games.watches import Watch, stamps_from


def _answers(room_ids: Set[int]) -> dict[int, str]:
    current = Invitation.objects.current().filter(room__in=room_ids).order_by("pk")
    return stamps_from(current.values_list("room", "room__host", "sender", "recipient", "answer"))


ANSWERS = Watch("invitation_answers", _answers)
