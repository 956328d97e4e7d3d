from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.crypto import get_random_string
from django.utils.html import format_html

from accounts.resubmission import FIELD

register = template.Library()


@register.simple_tag(takes_context=True)
def form_guard(context: template.Context) -> str:
    """What every posted form carries: its CSRF token, and an id by which a repeat is known."""
    field = '{}<input type="hidden" name="{}" value="{}">'
    return format_html(field, CsrfTokenNode().render(context), FIELD, get_random_string(64))
