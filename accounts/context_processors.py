from django.conf import settings
from django.http import HttpRequest


def site(request: HttpRequest) -> dict[str, object]:
    return {"email_enabled": settings.EMAIL_ENABLED}
