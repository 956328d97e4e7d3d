from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.models import SiteSwitches


def site(request: HttpRequest) -> dict[str, object]:
    return {
        "switches": SimpleLazyObject(SiteSwitches.current),
        "sends_mail": settings.EMAIL_ENABLED,
    }
