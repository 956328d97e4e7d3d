from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.forms import PlayerForm
from accounts.guests import current_user
from config.runtime.origin import public_origin_of
from games.catalog import GAMES
from games.daily import browser
from games.daily.models import Attempt
from games.daily.screens.day import Day
from games.daily.services import attempts, days, par, standings
from games.engine.game import AnyGame
from games.shortcuts import game_or_404, refusal_shown_on

SHORT_BOARD, FULL_BOARD = 5, 50


def _day(request: HttpRequest, game: AnyGame, day: date) -> Day:
    link = public_origin_of(request) + reverse("daily")
    shown = Day(game, day, current_user(request), link, browser.first_match(request, game, day))
    if shown.deal:
        par.ask_for(shown.deal)
    return shown


@never_cache
@require_safe
def today(request: HttpRequest) -> HttpResponse:
    user, day = current_user(request), days.today()
    deals = [_day(request, game, day) for game in GAMES.values()]
    context = {
        "deals": [(shown, shown.rows(SHORT_BOARD)) for shown in deals],
        "day": day,
        "ends_at": days.end_of(day),
        "streak": standings.streak(user) if user else 0,
        "unfinished": attempts.left_unfinished(user) if user else (),
    }
    return render(request, "daily/today.html", context)


def _offered_day(game: AnyGame, text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise Http404 from None
    if not days.is_on_offer(game, day):
        raise Http404
    return day


@never_cache
def deal(request: HttpRequest, game: str, day: str = "") -> HttpResponse:
    """A GET shows the day's board. A POST starts the deal, or returns to it."""
    played = game_or_404(game)
    chosen = _offered_day(played, day) if day else days.today()
    form = PlayerForm(request)
    if form.is_valid():
        with refusal_shown_on(form):
            seen_in = browser.first_match(request, played, chosen)
            attempt = attempts.start(form.player(), played, chosen, seen_in)
            room = attempt.match.room
            response = redirect(room if room and attempt.match.in_play else attempt.deal)
            browser.remember(request, response, attempt)
            return response
    shown = _day(request, played, chosen)
    context = {"shown": shown, "rows": shown.rows(FULL_BOARD), "form": form}
    return render(request, "daily/deal.html", context)


def _own_attempt(request: HttpRequest, key: str) -> Attempt:
    return get_object_or_404(Attempt, match__slug=key, user=request.user.pk or 0)


@require_safe
def deal_of_match(request: HttpRequest, key: str) -> HttpResponse:
    return redirect(_own_attempt(request, key).deal)


@never_cache
@require_safe
def result(request: HttpRequest, key: str) -> HttpResponse:
    """Render the result for the table's last screen, which fetches it again until par is known."""
    attempt = _own_attempt(request, key)
    found = _day(request, attempt.deal.game, attempt.deal.day).result_of(attempt)
    if found is None or (found.par is None and "awaits_par" in request.GET):
        return HttpResponse(status=204)
    return render(request, "daily/result.html", {"result": found})
