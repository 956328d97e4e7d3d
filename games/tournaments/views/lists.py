from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.guests import current_user
from games.clubs.models import Member
from games.clubs.views.common import club_page
from games.tournaments.services import planning

PAGE_SIZE = 20


def own(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    page = user and Paginator(planning.of_user(user), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "tournaments/own.html", {"page": page})


@club_page()
def of_club(request: HttpRequest, me: Member) -> HttpResponse:
    pages = Paginator(planning.listed(me.club.tournaments.all()), PAGE_SIZE)
    context = {"club": me.club, "page": pages.get_page(request.GET.get("page"))}
    return render(request, "tournaments/of_club.html", context)
