from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from accounts.browser import former_users
from accounts.guests import current_user
from accounts.models import User
from games.catalog import GAMES
from games.matchmaking import screens
from games.matchmaking.forms import JoinForm
from games.matchmaking.models import Ticket
from games.matchmaking.services import crowd, tickets
from games.matchmaking.services.changes import is_open
from games.rooms.services.practice import first_choices, last_choices
from games.shortcuts import notice, refusal_shown_on


def _ticket_of(user: User | None) -> Ticket | None:
    return Ticket.objects.filter(user=user).select_related("call", "room").first() if user else None


@never_cache
def find(request: HttpRequest) -> HttpResponse:
    if not is_open():
        text = _("This site doesn’t bring strangers together just now.")
        return notice(request, _("Find a game"), text, 403)
    form = JoinForm(request)
    if form.is_valid():
        with refusal_shown_on(form):
            tickets.join(form.player(), form.cleaned_data["game"], former_users(request))
            return redirect("find")
    user = current_user(request)
    ticket = None if form.errors else _ticket_of(user)
    if ticket and (room := tickets.table_for(ticket)):
        return redirect(room)
    if user and ticket and ticket.is_waiting:
        shown = screens.status_of(ticket, user)
        last = last_choices(user)
        game = shown.only_game or GAMES[next(iter(last or GAMES))]
        choices = last.get(game.key) or first_choices(game, user)
        return render(request, "matchmaking/waiting.html", {"status": shown, "choices": choices})
    context = {"form": form, "crowd": crowd.count(user), "by_game": crowd.by_game()}
    return render(request, "matchmaking/join.html", context)


def _status(request: HttpRequest, user: User | None, ticket: Ticket | None) -> HttpResponse:
    """`stamp` names what the page shows now, and `whole` is set on the queue's own page."""
    if ticket and (room := tickets.table_for(ticket)):
        return HttpResponseClientRedirect(room.get_absolute_url())
    if user is None or ticket is None or ticket.room:
        context = {"ticket": ticket, "was_called": ticket is None and "call" in request.POST}
        return render(request, "matchmaking/out.html", context)
    shown = screens.status_of(ticket, user)
    if shown.stamp == request.POST.get("stamp"):
        return HttpResponse(status=204)
    whole = "whole" in request.POST
    return render(request, "matchmaking/status.html", {"status": shown, "whole": whole})


@require_POST
def poll(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if ticket := _ticket_of(user):
        tickets.stay(ticket)
    return _status(request, user, ticket)


@require_POST
def accept(request: HttpRequest, call_id: int) -> HttpResponse:
    if user := current_user(request):
        tickets.accept(user, call_id)
    return _status(request, user, _ticket_of(user))


@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    if user := current_user(request):
        tickets.leave(user)
    if ticket := _ticket_of(user):  # Too late: their match has begun.
        return _status(request, user, ticket)
    return HttpResponseClientRefresh() if "whole" in request.POST else HttpResponse()
