from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.guests import current_user
from games.tournaments.services import calls


@never_cache
def poll(request: HttpRequest) -> HttpResponse:
    """Nothing while the page's `stamp` holds. An empty page ends the polling."""
    user = current_user(request)
    watch = calls.watch(user, request.GET.get("besides", "")) if user else None
    if watch is None:
        return HttpResponse()
    if watch.stamp == request.GET.get("stamp"):
        return HttpResponse(status=204)
    return render(request, "tournaments/call.html", {"watch": watch})
