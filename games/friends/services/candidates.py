"""Whom a lobby offers to invite."""

from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.likeness import name_key
from accounts.models import User
from games.friends.models import Invitation
from games.friends.services import people, whereabouts
from games.models import Room

SHOWN = 20  # Of each group. A search finds the rest.


class Candidate(NamedTuple):
    user: User
    is_online: bool = False
    invitation: Invitation | None = None


class Group(NamedTuple):
    title: str
    people: list[Candidate]
    has_more: bool


def for_room(room: Room, user: User, search: str = "") -> list[Group]:
    wanted = ~Q(pk__in=room.members.values("user")) & _called(search)
    online = whereabouts.online(user)
    friends = sorted(people.friends(user).filter(wanted), key=lambda each: each.pk not in online)
    recent = list(people.recent(user).filter(wanted)[: SHOWN + 1])
    clubmates = people.listed(user).filter(people.is_clubmate(user), wanted)
    clubmates = clubmates.exclude(people.is_friend(user)).exclude(pk__in=[u.pk for u in recent])
    groups = {
        _("Friends"): friends,
        _("Played lately"): recent,
        _("From your clubs"): list(clubmates.order_by("name_key", "pk")[: SHOWN + 1]),
    }
    own = Invitation.objects.current().filter(room=room, sender=user)
    sent = {each.recipient_id: each for each in own}
    return [
        Group(
            title,
            [Candidate(each, each.pk in online, sent.get(each.pk)) for each in users[:SHOWN]],
            has_more=len(users) > SHOWN,
        )
        for title, users in groups.items()
        if users
    ]


def _called(search: str) -> Q:
    if not search:
        return Q()
    key = name_key(search)  # Punctuation has none, and "" is part of every name's.
    spelt = Q(nickname__icontains=search) | Q(is_guest=False, username__icontains=search)
    return spelt | Q(name_key__contains=key) if key else spelt
