"""What a session has itself shown of who is using it, and when."""

import time

from allauth.account import app_settings
from allauth.account.authentication import get_authentication_records
from allauth.mfa.models import Authenticator
from django.http import HttpRequest

from accounts import sessions, ways_in
from accounts.models import User
from accounts.second_factor import factors

# Each factor's id, with when it was last shown. allauth's own records leave out a factor that was
# just set up, and are lost with a guest's session.
_SHOWN = "second_factors_shown"


def note(request: HttpRequest, factor: Authenticator) -> None:
    request.session[_SHOWN] = {**request.session.get(_SHOWN, {}), str(factor.pk): time.time()}


def _times_shown(request: HttpRequest, user: User) -> list[float]:
    """A factor stops counting once it is removed, as it may have been stolen."""
    shown = request.session.get(_SHOWN, {})
    still_theirs = factors.of(user).filter(pk__in=list(shown)).values_list("pk", flat=True)
    return [shown[str(pk)] for pk in still_theirs]


def has_shown_factor(request: HttpRequest, user: User) -> bool:
    return bool(_times_shown(request, user))


def route_for(user: User) -> str:
    """Where they confirm who they are. Only a factor will do for someone who has one."""
    if factors.has_any(user):
        return "mfa_reauthenticate"
    if ways_in.uses_password(user):
        return "account_reauthenticate"
    provider = ways_in.provider_of(user)
    return provider.confirm_route if provider else "account_no_password"


def is_fresh(request: HttpRequest, user: User) -> bool:
    """Whether it has just shown a second factor or, if the account has none, who it is."""
    if factors.has_any(user):
        times = _times_shown(request, user)
    else:
        records = get_authentication_records(request, user)
        times = [each["at"] for each in records if each.get("reauthenticated")]
        # A sign-in shows nothing if a provider may merely have remembered the browser.
        if sessions.BY_OTHER_DEVICE not in request.session and not ways_in.provider_of(user):
            times.append(request.session.get(sessions.SIGNED_IN_AT, 0))
    return bool(time.time() - max(times, default=0) < app_settings.REAUTHENTICATION_TIMEOUT)
