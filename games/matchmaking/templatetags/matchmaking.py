from django import template
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games.matchmaking import screens
from games.matchmaking.models import Ticket
from games.matchmaking.screens import Status
from games.matchmaking.services import crowd
from games.matchmaking.services.crowd import Crowd

register = template.Library()


@register.simple_tag
def queue_status(user: User | AnonymousUser | str) -> Status | None:
    """For someone who is waiting. An error page has no user at all."""
    if not isinstance(user, User):
        return None
    ticket = Ticket.objects.filter(user=user).select_related("call").first()
    return screens.status_of(ticket, user) if ticket and ticket.is_waiting else None


@register.simple_tag
def count_crowd(user: User | AnonymousUser) -> Crowd:
    return crowd.count(user if isinstance(user, User) else None)
