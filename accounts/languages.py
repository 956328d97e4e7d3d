"""Chooses a page's language: the account's, or else the cookie's, or else the browser's.

Sockets and error pages read only the cookie, so it is kept in step with the account.
"""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin

from accounts.guests import current_user
from accounts.models import User
from config.runtime.error_pages import API_PATH


def is_offered(language: str | None) -> bool:
    return language in dict(settings.LANGUAGES)


def keep_with_account(user: User, language: str) -> None:
    user.language = language
    User.objects.filter(pk=user.pk).update(language=language)


def adopt_browsers_choice(request: HttpRequest, user: User) -> None:
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    if is_offered(chosen) and not user.language:
        keep_with_account(user, chosen)


class AccountLanguageMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., object], *arguments: object
    ) -> None:
        if getattr(view, "is_sessionless", False) or request.path.startswith(API_PATH):
            return
        user = current_user(request)
        if user and is_offered(user.language):
            translation.activate(user.language)
            request.META["account_language"] = request.LANGUAGE_CODE = user.language

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        name, language = settings.LANGUAGE_COOKIE_NAME, request.META.get("account_language")
        if language and language != request.COOKIES.get(name) and name not in response.cookies:
            age = settings.LANGUAGE_COOKIE_AGE
            response.set_cookie(name, language, max_age=age, samesite="Lax")
        return response
