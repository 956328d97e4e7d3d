"""What a session has itself shown of who is using it, and when."""

import time

from allauth.account import app_settings
from allauth.account.authentication import get_authentication_records
from allauth.mfa.models import Authenticator
from django.http import HttpRequest

from accounts import sessions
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


def is_fresh(request: HttpRequest, user: User) -> bool:
    """Whether it has just shown a second factor or, if the account has none, signed in."""
    if factors.has_any(user):
        times = _times_shown(request, user)
    else:
        records = get_authentication_records(request, user)
        times = [each["at"] for each in records if each.get("reauthenticated")]
        if sessions.BY_OTHER_DEVICE not in request.session:
            times.append(request.session.get(sessions.SIGNED_IN_AT, 0))
    return bool(time.time() - max(times, default=0) < app_settings.REAUTHENTICATION_TIMEOUT)
