"""Which addresses the server may post to. A visitor supplies them, so only push services pass."""

import re
from typing import NamedTuple

from django.conf import settings

# Chrome and the browsers made from it, and Chromium.
HOSTS = ("fcm.googleapis.com", "jmt17.google.com")
# Firefox, Safari and Edge, each with its subdomains.
DOMAINS = ("push.services.mozilla.com", "push.apple.com", "notify.windows.com")

_USUAL_PORTS = {"https": 443, "http": 80}
# Far stricter than a URL, so that no two readers could disagree about its host.
_FORM = re.compile(
    r"(?P<scheme>https?)://(?P<host>(?:[a-z0-9-]{1,63}\.)*[a-z0-9-]{1,63})(?::(?P<port>[1-9]\d{0,4}))?"
    r"(?P<target>/[\w.~%!$&'()*+,;=:@/?-]*)",
    re.ASCII,
)


class Endpoint(NamedTuple):
    scheme: str
    host: str
    port: int
    target: str  # The path and query. With the keys, they let anyone write to the device.

    @property
    def origin(self) -> str:
        port = "" if self.port == _USUAL_PORTS[self.scheme] else f":{self.port}"
        return f"{self.scheme}://{self.host}{port}"

    def __repr__(self) -> str:
        return f"<Endpoint at {self.origin}>"


def allowed(address: str) -> Endpoint | None:
    """The address in parts, or `None` unless it is at a push service that the site uses."""
    if not (found := _FORM.fullmatch(address)):
        return None
    scheme, host, port, target = found.groups()
    endpoint = Endpoint(scheme, host, int(port or _USUAL_PORTS[scheme]), target)
    return endpoint if _is_known(endpoint) or endpoint.origin in settings.PUSH_SERVICES else None


def _is_known(endpoint: Endpoint) -> bool:
    host = endpoint.host
    is_listed = host in HOSTS or any(f".{host}".endswith(f".{domain}") for domain in DOMAINS)
    return is_listed and endpoint.origin == f"https://{host}"
