from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.api.services import ladder, online
from games.catalog import GAMES
from games.models.rating import PROVISIONAL_MATCHES


def ladder_page(request: HttpRequest) -> HttpResponse:
    context = {
        "ladders": [(game, ladder.rungs(game)) for game in GAMES.values()],
        "online": set(online.bots().values_list("pk", flat=True)),
        "provisional": PROVISIONAL_MATCHES,
    }
    return render(request, "api/ladder.html", context)
