"""Where passkeys work. Each belongs to one host name, and browsers offer them only over HTTPS."""

from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_ipv46_address
from django.http import HttpRequest

MOST = 20  # For one account, as each sign-in reads them all.


def host_of(request: HttpRequest) -> str:
    """Return the name in the visitor's address bar, which a proxy may not pass on."""
    is_public = settings.SITE_URL.startswith("https://")
    return urlsplit(settings.SITE_URL if is_public else f"//{request.get_host()}").hostname or ""


def work_for(request: HttpRequest) -> bool:
    host = host_of(request)
    try:
        validate_ipv46_address(host)
    except ValidationError:
        return request.is_secure() or host.rpartition(".")[2] == "localhost"
    return False
