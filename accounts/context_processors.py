from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts import ways_in
from accounts.models import SiteSwitches


def site(request: HttpRequest) -> dict[str, object]:
    return {
        "switches": SimpleLazyObject(SiteSwitches.current),
        "provider": ways_in.provider(),
        "sends_mail": settings.EMAIL_ENABLED,
    }
