"""The subscription of the browser that a request comes from."""

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.guests import current_user
from accounts.models import User
from games.notifications.models import PushSubscription
from games.notifications.push import subscriptions

# Says that the browser holds a subscription. It outlasts the session, so that a later page can
# have the browser give that up. static/js/push/subscription.js then deletes it.
COOKIE = "push"
_WANTED = "wants_push"  # In the session, so that a subscription that is lost can be renewed.


def _devices(request: HttpRequest) -> QuerySet[PushSubscription]:
    return PushSubscription.objects.filter(session_key=request.session.session_key or "")


def is_on(request: HttpRequest) -> bool:
    user = current_user(request)
    return user is not None and _devices(request).filter(user=user).exists()


def is_wanted(request: HttpRequest) -> bool:
    return _WANTED in request.session


def is_out_of_step(request: HttpRequest) -> bool:
    return COOKIE in request.COOKIES and not is_on(request)


def turn_on(request: HttpRequest, user: User, response: HttpResponse) -> None:
    subscriptions.subscribe(user, request.session.session_key or "", request.body)
    request.session[_WANTED] = True
    response.set_cookie(
        COOKIE,
        "1",
        max_age=2 * settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        samesite="Lax",
    )


def turn_off(request: HttpRequest) -> None:
    _devices(request).delete()
    request.session.pop(_WANTED, None)


def follow_session(request: HttpRequest, user: User) -> None:
    """Call this once a request has replaced its session, as signing up or in does."""
    former_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    devices = PushSubscription.objects.filter(user=user, session_key=former_key)
    if former_key.isalnum() and devices.exists():
        request.session[_WANTED] = True
        request.session.save()  # A new session has no key before this.
        devices.update(session_key=request.session.session_key)
    subscriptions.keep_within_limit(user)
