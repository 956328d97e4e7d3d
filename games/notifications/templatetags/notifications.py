from django import template
from django.http import HttpRequest

from accounts.models import User
from games.notifications.services import visits

register = template.Library()


@register.simple_tag
def unread_count(request: HttpRequest, user: User) -> int:
    """Those about this very page are left out, as showing it reads them."""
    return visits.unread_on(request, user).elsewhere
