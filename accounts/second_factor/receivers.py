from typing import Any

from allauth.mfa.models import Authenticator
from allauth.mfa.signals import authenticator_added, authenticator_reset
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.second_factor import proof


@receiver(authenticator_added)
def count_new_factor(request: HttpRequest, authenticator: Authenticator, **kwargs: Any) -> None:
    """Setting one up takes a code from it, or its answer to a challenge."""
    if authenticator.type != Authenticator.Type.RECOVERY_CODES:
        proof.note(request, authenticator)


@receiver(authenticator_reset)
def count_new_codes(request: HttpRequest, authenticator: Authenticator, **kwargs: Any) -> None:
    """Or someone who came in by an old code could never see the new ones."""
    proof.note(request, authenticator)
