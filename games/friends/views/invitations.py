"""Inviting from a lobby, a profile or a past match, and answering."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event

from accounts.browser import former_users
from accounts.decorators import SignedInRequest, button_on
from games.catalog import GAMES
from games.errors import Refused
from games.friends.forms import InviteForm, SearchForm
from games.friends.models import Answer
from games.friends.services import candidates, invitations, people, reunions, whereabouts
from games.friends.views.common import back, digest
from games.models import Match, Room
from games.rooms.views.common import room_action
from games.shortcuts import cleaned, plain, refusal_shown_as_message


def _own_room(request: HttpRequest, code: str) -> Room | None:
    return Room.objects.filter(code=code, members__user=request.user.pk or 0).first()


@require_safe
@never_cache
def sheet(request: SignedInRequest, code: str) -> HttpResponse:
    """It is fetched on demand, so that a friend who comes online redraws no lobby."""
    room = _own_room(request, code)
    if room is None:
        return plain(_("You are not in this room."), 403)
    form = SearchForm(request.GET)
    if not form.is_valid():
        return plain(str(form["search"].errors[0]), 400)
    search = form.cleaned_data["search"]
    groups = candidates.for_room(room, request.user, search)
    context = {"room": room, "groups": groups, "search": search}
    context["is_long"] = any(group.has_more for group in groups)
    part = "candidates" if "search" in request.GET else "sheet"
    return render(request, f"friends/lobby/{part}.html", context)


@room_action
def invite(request: SignedInRequest, room: Room) -> HttpResponse:
    user, asked = request.user, cleaned(InviteForm(request.POST))
    if asked["user"]:
        other = people.with_id(user, asked["user"])
    elif asked["username"]:
        other = people.named(user, asked["username"])
    else:
        raise Refused(_("Choose someone to invite."))
    invitation = invitations.invite(room, user, other)
    if request.htmx:
        row = candidates.Candidate(other, other.pk in whereabouts.online(user), invitation)
        response = render(request, "friends/lobby/candidate.html", {"room": room, "each": row})
        return trigger_client_event(response, "invited")
    if invitation.answer == Answer.DECLINED:
        return plain(_("%(name)s has declined.") % {"name": other.name})
    return plain(_("You have invited %(name)s.") % {"name": other.name})


@require_safe
@never_cache
def answers(request: SignedInRequest, code: str) -> HttpResponse:
    """Who has answered, if that has changed. The page asks by itself, so this is never refused."""
    room = _own_room(request, code)
    if room is None:
        return HttpResponse(status=204)
    invited = invitations.shown_to(room, request.user)
    shown = digest([(each.recipient, each.answer) for each in invited])
    if shown == request.GET.get("shown"):
        return HttpResponse(status=204)
    context = {"room": room, "invited": invited, "shown": shown}
    return render(request, "friends/lobby/answers.html", context)


@button_on("friends")
@login_required
def invite_to_new_room(request: SignedInRequest, user_id: int) -> HttpResponse:
    with refusal_shown_as_message(request):
        other = people.with_id(request.user, user_id)
        return redirect(invitations.open_room_for(request.user, other))
    return back(request, "friends")


@button_on("history")
@login_required
def play_again(request: SignedInRequest, key: str) -> HttpResponse:
    match = get_object_or_404(Match, slug=key, players__user=request.user, game_key__in=GAMES)
    with refusal_shown_as_message(request):
        return redirect(reunions.play_again(match, request.user, former_users(request)))
    return redirect(match)


@button_on("home")
@login_required
def accept(request: SignedInRequest, code: str) -> HttpResponse:
    """It leads to the room in any case, whose page says if it has closed."""
    invitations.accept(request.user, code, former_users(request))
    return redirect("room", code)


@button_on("home")
@login_required
def decline(request: SignedInRequest, code: str) -> HttpResponse:
    try:
        invitations.decline(request.user, code)
        words = _("You have declined the invitation.")
    except Refused as refusal:
        words = str(refusal)
    if request.htmx:
        return render(request, "friends/declined.html", {"words": words})
    messages.success(request, words)
    return back(request, "home")
