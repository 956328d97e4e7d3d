from django import template
from django.conf import settings
from django.utils.translation import get_language

register = template.Library()


@register.simple_tag
def language_name() -> str:
    return dict(settings.LANGUAGES).get(get_language() or "", "")


@register.simple_tag
def offered_languages() -> list[tuple[str, str]]:
    """Django's own tag would translate the names."""
    return settings.LANGUAGES
