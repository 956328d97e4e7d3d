"""Remembers who has signed out of a browser, in a cookie that outlasts the session."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

COOKIE = "former_users"
MOST = 20


def former_users(request: HttpRequest) -> list[int]:
    return [int(pk) for pk in (request.get_signed_cookie(COOKIE, "") or "").split("-") if pk]


def remember(request: HttpRequest, user_id: int) -> None:
    others = [pk for pk in former_users(request) if pk != user_id]
    request.META[COOKIE] = "-".join(map(str, [*others, user_id][-MOST:]))


class FormerUsersMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if value := request.META.get(COOKIE):
            response.set_signed_cookie(
                COOKIE,
                value,
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response
