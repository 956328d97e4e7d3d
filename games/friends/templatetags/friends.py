"""What the slots need to know."""

from django import template
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games.friends.models import Answer, Invitation
from games.friends.services import friendships, invitations, people, reunions
from games.models import Room

register = template.Library()
register.filter("can_be_played_again", reunions.is_offered)

HOME_SHOWS = 5


@register.simple_tag
def standing_with(user: User | AnonymousUser, other: User) -> str:
    """Empty if there is nothing that this person could do about the other."""
    if not isinstance(user, User) or user.ignores.filter(other=other).exists():
        return ""
    is_in_reach = people.within_reach(user).filter(pk=other.pk).exists()
    return friendships.standing(user, other) if is_in_reach else ""


@register.filter
def may_invite(user: User, other: User) -> bool:
    return people.may_invite(user, other)


@register.simple_tag
def waiting_invitations(user: User | AnonymousUser) -> list[Invitation]:
    return invitations.waiting_for(user)[:HOME_SHOWS] if isinstance(user, User) else []


@register.simple_tag
def invitation_to(room: Room, user: User | AnonymousUser) -> Invitation | None:
    if not isinstance(user, User):
        return None
    theirs = Invitation.objects.current().reaching(user).filter(room=room)
    return theirs.exclude(answer=Answer.DECLINED).select_related("sender").first()
