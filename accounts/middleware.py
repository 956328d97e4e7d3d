from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from accounts.guests import current_user

# Someone who is banned can still take their data and go.
OPEN_TO_THE_BANNED = {"account_logout", "account_delete", "export", "manifest", "healthz"}


class BanMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., object], *arguments: object
    ) -> HttpResponse | None:
        user, route = current_user(request), request.resolver_match
        if user is None or (route and route.url_name in OPEN_TO_THE_BANNED):
            return None
        ban = user.sanctions.bans().first()
        return render(request, "accounts/banned.html", {"ban": ban}, status=403) if ban else None
