from django import template
from django.utils.html import format_html

from accounts.models import User
from games.language import translate
from games.services.person import Person

register = template.Library()


@register.simple_tag
def user_tag(user: User | None) -> str:
    """What a seat says beside this person's name, so that nobody passes for a registered player."""
    tag = Person.of(user).tag if user else ""
    return format_html('<span class="tag">{}</span>', translate(tag)) if tag else ""
