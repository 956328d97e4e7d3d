"""Where a link that leaves the site, as in a mail, leads."""

from urllib.parse import urlsplit

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http.request import split_domain_port


class SiteRequest(ASGIRequest):
    """ALLOWED_HOSTS passes `localhost` and any port, so Host alone could send a link astray."""

    def build_absolute_uri(self, location: str | None = None) -> str:
        link = urlsplit(super().build_absolute_uri(location))
        if link.netloc == self.get_host():
            own = urlsplit(self._origin())
            link = link._replace(scheme=own.scheme, netloc=own.netloc)
        return link.geturl()

    def _origin(self) -> str:
        if settings.SITE_URL:
            return str(settings.SITE_URL)
        host = self.get_host()
        # With mail on, the name is one of this machine's. Only a proxy knows its own port.
        if settings.EMAIL_ENABLED and not settings.ALLAUTH_TRUSTED_PROXY_COUNT:
            host = f"{split_domain_port(host)[0]}:{self.get_port()}"
        return f"{self.scheme}://{host}"
