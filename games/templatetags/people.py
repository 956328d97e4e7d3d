from django import template
from django.utils.html import format_html

from accounts.models import User
from games.language import translate
from games.person import Person

register = template.Library()


@register.simple_tag
def person_tag(person: Person) -> str:
    """What a seat says beside this person's name, so that nobody passes for a registered player."""
    return format_html('<span class="tag">{}</span>', translate(person.tag)) if person.tag else ""


@register.simple_tag
def user_tag(user: User | None) -> str:
    return person_tag(Person.of(user)) if user else ""
