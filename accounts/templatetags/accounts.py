"""Tags that every template has, as `TEMPLATES` lists this module among its builtins."""

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.template.defaulttags import CsrfTokenNode
from django.utils.crypto import get_random_string
from django.utils.html import format_html

from accounts import addresses, devices
from accounts.guests import current_guest
from accounts.models import User
from accounts.resubmission import FIELD
from accounts.signals import considering_leaving

register = template.Library()


@register.simple_tag(takes_context=True)
def form_guard(context: template.Context) -> str:
    """Render a posted form's CSRF token, and the id by which a resubmission is recognised."""
    field = '{}<input type="hidden" name="{}" value="{}">'
    return format_html(field, CsrfTokenNode().render(context), FIELD, get_random_string(64))


@register.simple_tag
def offered_languages() -> list[tuple[str, str]]:
    """List the languages by their own names, which Django's tag would translate."""
    return settings.LANGUAGES


@register.filter
def unconfirmed_address(user: object) -> str:
    return addresses.unconfirmed(user) if isinstance(user, User) and not user.is_guest else ""


@register.filter
def is_guest_elsewhere_too(request: HttpRequest) -> bool:
    guest = current_guest(request)
    return guest is not None and bool(devices.others(guest, request))


@register.inclusion_tag("accounts/leaving.html")
def leaving_notes(user: User) -> dict[str, object]:
    """List what else will happen if the user leaves for good."""
    answers = considering_leaving.send(User, user=user)
    return {"notes": [note for _, notes in answers for note in notes or ()]}
