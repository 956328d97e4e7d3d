"""Views that span tournaments: the lists of them, and the call to a table."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.browser import former_users
from accounts.guests import current_user
from games.clubs.models import Member
from games.clubs.views.common import club_page
from games.tournaments.services import calls, listing, planning

PAGE_SIZE = 20


def own(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    page = user and Paginator(planning.of_user(user), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "tournaments/own.html", {"page": page})


def listed(request: HttpRequest) -> HttpResponse:
    pages = Paginator(listing.open_to(current_user(request), former_users(request)), PAGE_SIZE)
    context = {"page": pages.get_page(request.GET.get("page"))}
    return render(request, "tournaments/listed.html", context)


@club_page()
def of_club(request: HttpRequest, me: Member) -> HttpResponse:
    pages = Paginator(planning.listed(me.club.tournaments.all()), PAGE_SIZE)
    context = {
        "club": me.club,
        "organises": me.organises and not me.club.is_closed,
        "page": pages.get_page(request.GET.get("page")),
    }
    return render(request, "tournaments/of_club.html", context)


@never_cache
def poll_for_call(request: HttpRequest) -> HttpResponse:
    """Answer 204 while the page's `stamp` is current. An empty 200 says that none is to come."""
    user = current_user(request)
    watch = calls.watch(user, request.GET.get("besides", "")) if user else None
    if watch is None:
        return HttpResponse()
    if watch.stamp == request.GET.get("stamp"):
        return HttpResponse(status=204)
    return render(request, "tournaments/call.html", {"watch": watch})
