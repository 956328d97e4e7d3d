"""Remembers which deals a browser has seen, in a cookie for each that outlasts the session."""

from datetime import date

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games import clock
from games.daily.models import Attempt
from games.engine.game import AnyGame


def _cookie(game: AnyGame, day: date) -> str:
    return f"dealt_{game.key}_{day}"


def first_match(request: HttpRequest, game: AnyGame, day: date) -> str:
    """Return the slug of the match in which this browser first saw the deal, or an empty string."""
    return request.get_signed_cookie(_cookie(game, day), "") or ""


def remember(request: HttpRequest, response: HttpResponse, attempt: Attempt) -> None:
    """Set the deal's cookie, which lasts for as long as its cards are secret."""
    deal = attempt.deal
    if deal.is_secret and not first_match(request, deal.game, deal.day):
        response.set_signed_cookie(
            _cookie(deal.game, deal.day),
            attempt.match.slug,
            max_age=deal.secret_until - clock.now_datetime(),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
