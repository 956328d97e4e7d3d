"""The proxy and the address. Only the settings and an admin's own browser are believed."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.dates import spell_out
from config.runtime import refusals
from config.runtime.models import Delivery
from config.runtime.origin import is_this_machine_only, public_origin_of
from games.findings import Check, Finding, State

SOCKETS = "sockets"

_REFUSALS = {
    refusals.Cause.PROXY: gettext_lazy(
        "On %(when)s, a request was refused for coming through a proxy that TRUSTED_PROXIES and "
        "SITE_URL don’t describe."
    ),
    refusals.Cause.HOST: gettext_lazy(
        "On %(when)s, a request was refused for using a name other than the one in SITE_URL."
    ),
    refusals.Cause.FORWARDED_FOR: gettext_lazy(
        "On %(when)s, a request was refused for passing fewer proxies than TRUSTED_PROXIES says."
    ),
}


def comes_as_players_do(request: HttpRequest) -> bool:
    """An admin at the machine itself, or in a tunnel to it, goes round the proxy."""
    is_described = settings.SITE_URL or settings.ALLAUTH_TRUSTED_PROXY_COUNT
    is_direct = "X-Forwarded-For" not in request.headers and is_this_machine_only(_origin(request))
    return _origin(request) == settings.SITE_URL or not (is_described and is_direct)


def _origin(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def _look(request: HttpRequest | None) -> list[Finding]:
    found = [*_in_the_settings(), *_of_sockets()]
    if request and comes_as_players_do(request):
        found += _in_the_request(request)
    elif request:
        text = _("You have come straight to this machine, so the proxy can’t be checked from here.")
        found.append(Finding(State.IDLE, text, _("Open this page at the site’s public address.")))
    if not found:
        address = public_origin_of(request) if request else settings.SITE_URL
        found.append(
            Finding(State.GOOD, _("Links to the site begin with %(url)s.") % {"url": address})
        )
    return [*found, *_hints()]


def _in_the_settings() -> Iterator[Finding]:
    if settings.DEBUG:
        text = _("DEBUG is on, so an error page can show secrets to anyone.")
        yield Finding(State.BAD, text, _("Turn it off on a site that people use."))
    advice = _("Set SITE_URL to the address that players use.")
    if settings.SITE_URL and is_this_machine_only(settings.SITE_URL):
        yield Finding(State.WARNING, _("Links to the site work only on this machine."), advice)
    if settings.ALLAUTH_TRUSTED_PROXY_COUNT and not settings.SITE_URL:
        text = _("The site is behind a proxy, but doesn’t know its own address.")
        yield Finding(State.WARNING, text, advice)


def _of_sockets() -> Iterator[Finding]:
    if (delivery := Delivery.of(SOCKETS)).failed_at and delivery.failed_lately:
        text = _(
            "On %(when)s, an admin’s browser reached the site but got no live connection. "
            "Nobody can play without one."
        )
        advice = _(
            "Have the proxy pass on WebSockets, with the Upgrade, Connection and Host headers. "
            "Then open this page again. If only that admin’s network blocks them, use another."
        )
        yield Finding(State.BAD, text % {"when": spell_out(delivery.failed_at)}, advice)


def _in_the_request(request: HttpRequest) -> Iterator[Finding]:
    site_url, declared = settings.SITE_URL, settings.ALLAUTH_TRUSTED_PROXY_COUNT
    if site_url and urlsplit(site_url).netloc != request.get_host():
        text = _("Your request was for %(origin)s, but links to the site begin with %(url)s.")
        advice = _("Correct SITE_URL, or have the proxy pass on the Host header unchanged.")
        yield Finding(State.WARNING, text % {"origin": _origin(request), "url": site_url}, advice)
    forwarded = request.headers.get("X-Forwarded-For", "")
    if (passed := len(forwarded.split(",")) if forwarded else 0) != declared:
        text = _(
            "TRUSTED_PROXIES is %(declared)d, but your request’s X-Forwarded-For header counts "
            "%(passed)d. The site may be unable to tell its visitors apart."
        )
        advice = _(
            "Set it to the number of proxies, have each of them add to that header, and let "
            "nobody reach the site except through them."
        )
        yield Finding(State.WARNING, text % {"declared": declared, "passed": passed}, advice)


def _hints() -> Iterator[Finding]:
    advice = _("Anyone can send such a request, so it matters only if players are turned away.")
    for cause, moment in refusals.latest().items():
        yield Finding(State.IDLE, _REFUSALS[cause] % {"when": spell_out(moment)}, advice)


CHECK = Check("address", gettext_lazy("Proxy and address"), _look)
