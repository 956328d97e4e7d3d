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
def queue_ticket(user: User | AnonymousUser | str) -> Ticket | None:
    """Of someone who is waiting, or has only just been withdrawn. An error page has no user."""
    if not isinstance(user, User):
        return None
    ticket = Ticket.objects.filter(user=user).select_related("call").first()
    is_shown = ticket and (ticket.is_waiting or (ticket.is_withdrawn and ticket.is_fresh))
    return ticket if is_shown else None


@register.simple_tag
def queue_status(ticket: Ticket, user: User) -> Status | None:
    return None if ticket.is_withdrawn else screens.status_of(ticket, user)


@register.simple_tag
def count_crowd(user: User | AnonymousUser) -> Crowd:
    return crowd.count(user if isinstance(user, User) else None)
