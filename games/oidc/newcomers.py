"""Someone whom the provider has vouched for, and who has yet to make or claim an account."""

from dataclasses import asdict

from django.conf import settings
from django.core import signing
from django.http import HttpRequest

from games.oidc.identity import Identity

KEPT_SECONDS = 15 * 60
_KEY = "oidc_newcomer"


def keep(request: HttpRequest, identity: Identity) -> None:
    request.session[_KEY] = signing.dumps(asdict(identity), salt=settings.OIDC_ISSUER)


def waiting(request: HttpRequest) -> Identity | None:
    """The signature carries the time, and holds for this issuer alone."""
    kept = request.session.get(_KEY, "")
    try:
        return Identity(**signing.loads(kept, salt=settings.OIDC_ISSUER, max_age=KEPT_SECONDS))
    except signing.BadSignature:
        return None


def forget(request: HttpRequest) -> None:
    request.session.pop(_KEY, None)
