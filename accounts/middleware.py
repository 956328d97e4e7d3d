from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from accounts import ways_in
from accounts.identity import ban_on
from config.runtime.error_pages import API_PATH

# Someone who is banned can still take their data and go, or find out whom to write to.
OPEN_TO_THE_BANNED = {
    "account_logout",
    "account_delete",
    "mfa_reauthenticate",  # A deletion leads here, or to the next, if there is no password.
    "account_no_password",
    "account_language",
    "conduct",
    "export",
}
# On a shared browser, someone else can still get to their own account.
WAYS_TO_SIGN_IN = (
    "account_login",
    "account_reset_password",
    "account_inactive",
    "mfa_authenticate",
    "mfa_login_webauthn",
)


class BanMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., object], *arguments: object
    ) -> HttpResponse | None:
        if request.path.startswith(API_PATH):  # The API goes by tokens, not cookies.
            return None
        if getattr(view, "is_sessionless", False):
            return None
        route = (request.resolver_match and request.resolver_match.url_name) or ""
        if (provider := ways_in.provider()) and route in (
            provider.confirm_route,  # It stands in for the password that a deletion asks for.
            provider.return_route,
        ):
            return None
        may_sign_in = route.startswith(WAYS_TO_SIGN_IN) and not request.user.is_authenticated
        ban = None if may_sign_in or route in OPEN_TO_THE_BANNED else ban_on(request)
        return render(request, "accounts/banned.html", {"ban": ban}, status=403) if ban else None
