from django import template

from games.api.services import online

register = template.Library()


@register.simple_tag
def any_bot_online() -> bool:
    return online.bots().exists()
