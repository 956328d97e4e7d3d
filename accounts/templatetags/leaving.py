from django import template

from accounts.models import User
from accounts.signals import considering_leaving

register = template.Library()


@register.inclusion_tag("accounts/leaving.html")
def leaving_notes(user: User) -> dict[str, object]:
    """What else happens if they leave for good."""
    answers = considering_leaving.send(User, user=user)
    return {"notes": [note for _, notes in answers for note in notes or ()]}
