from typing import Any

from allauth.account.signals import user_logged_in
from django.conf import settings
from django.contrib import messages
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from games.errors import Refused
from games.oidc import links, newcomers


@receiver(user_logged_in)
def link_claimed_account(
    request: HttpRequest, user: User, claimed_by: list[str] | None = None, **kwargs: Any
) -> None:
    """Only now, as a second factor comes between the password and this."""
    newcomers.forget(request)
    if claimed_by and claimed_by[0] == settings.OIDC_ISSUER:
        try:
            links.link(user, claimed_by[1])
        except Refused as refusal:
            messages.error(request, str(refusal))
        else:
            words = _("You can now sign in with %(name)s.")
            messages.success(request, words % {"name": settings.OIDC_NAME})
