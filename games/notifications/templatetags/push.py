from django import template

from accounts.guests import current_user
from games.notifications.push import browser

register = template.Library()


@register.simple_tag(takes_context=True)
def push_is_off(context: template.Context) -> bool:
    """Whether someone is signed in, and this browser gets nothing pushed."""
    request = context.get("request")
    return bool(request and current_user(request) and not browser.is_on(request))


@register.simple_tag(takes_context=True)
def push_is_out_of_step(context: template.Context) -> bool:
    request = context.get("request")  # Error pages have none.
    return bool(request and browser.is_out_of_step(request))
