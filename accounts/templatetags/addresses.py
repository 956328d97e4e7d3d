from django import template

from accounts import addresses
from accounts.models import User

register = template.Library()


@register.filter
def unconfirmed_address(user: object) -> str:
    return addresses.unconfirmed(user) if isinstance(user, User) and not user.is_guest else ""
