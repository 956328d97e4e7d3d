from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from accounts.decorators import SignedInRequest
from games.models import Match

PAGE_SIZE = 20


@login_required
def history(request: SignedInRequest) -> HttpResponse:
    plays = (
        request.user.plays.filter(match__is_lesson=False)
        .exclude(match__status=Match.Status.PLAYING)
        .select_related("match")
        .prefetch_related("match__players__user")
        .order_by("-match_id")
    )
    page = Paginator(plays, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "games/history/list.html", {"page": page})
