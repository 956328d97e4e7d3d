"""A name that begins with `account_login` stays open in a browser whose last user was banned."""

from django.urls import URLPattern, path

from accounts.decorators import View, registered_required, unless_registered
from accounts.sign_in_limits import SIGN_INS, SIGN_UPS, rate_limited
from games.oidc import views


def _page(route: str, view: View, name: str) -> URLPattern:
    return path(f"accounts/oidc/{route}", views.if_configured(view), name=name)


urlpatterns = [
    _page("", unless_registered(rate_limited(views.sign_in, SIGN_INS)), views.SIGN_IN),
    _page("callback/", views.callback, "oidc_callback"),
    _page("welcome/", unless_registered(rate_limited(views.welcome, SIGN_UPS)), "oidc_welcome"),
    _page("claim/", unless_registered(rate_limited(views.claim, SIGN_INS)), "account_login_claim"),
    _page("link/", registered_required(rate_limited(views.link, SIGN_INS)), views.LINK),
    _page("unlink/", registered_required(views.unlink), "oidc_unlink"),
    _page("confirm/", registered_required(rate_limited(views.confirm, SIGN_INS)), views.CONFIRM),
]
