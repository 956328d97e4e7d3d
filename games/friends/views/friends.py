"""The page of friends, and asking, answering and parting."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.browser import former_users
from accounts.decorators import SignedInRequest, View, button_on
from accounts.guests import current_user
from accounts.models import User
from games.errors import Refused
from games.friends.forms import NameForm
from games.friends.models import FriendRequest
from games.friends.services import friendships, people, whereabouts
from games.friends.services.friendships import Standing
from games.friends.views.common import back, digest
from games.shortcuts import plain

SHOWN = 30  # Of those played lately, and of requests, where answering some shows the next.


def _lists(request: HttpRequest, user: User) -> dict[str, Any]:
    waiting = FriendRequest.objects.waiting_for(user).select_related("sender")
    askers = [each.sender for each in waiting[:SHOWN]]
    sent = FriendRequest.objects.sent_by(user).select_related("recipient")
    asked = [each.recipient for each in sent]
    friends = whereabouts.of_friends(user, former_users(request))
    recent = list(people.recent(user)[:SHOWN])
    games = [each.table.room.game_key for each in friends if each.table]
    lists = {"askers": askers, "asked": asked, "friends": friends, "recent": recent}
    return lists | {"is_empty": not any(lists.values()), "shown": digest(lists, games)}


@never_cache
def friends(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if user is None:
        return render(request, "friends/page.html", {"is_empty": True})
    form = NameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            messages.success(request, _ask(user, people.named(user, form.cleaned_data["username"])))
            return redirect("friends")
        except Refused as refusal:
            form.add_error("username", str(refusal))
    context = {"form": form, "appears_offline": whereabouts.appears_offline(user)}
    return render(request, "friends/page.html", context | _lists(request, user))


@require_safe
@never_cache
def lists(request: HttpRequest) -> HttpResponse:
    """The page's lists, if they have changed. It is never refused."""
    user = current_user(request)
    context = _lists(request, user) if user else None
    if context is None or context["shown"] == request.GET.get("shown"):
        return HttpResponse(status=204)
    return render(request, "friends/lists.html", context)


def _press(act: Callable[[User, int], str]) -> View:
    """A button about someone. A table shows its words as a toast, and a page as a message."""

    @button_on("friends")
    @login_required
    @wraps(act)
    def view(request: SignedInRequest, user_id: int) -> HttpResponse:
        try:
            words, status = act(request.user, user_id), 200
        except Refused as refusal:
            words, status = str(refusal), 409
        if request.htmx:
            return plain(words, status)
        messages.add_message(request, messages.SUCCESS if status == 200 else messages.ERROR, words)
        return back(request, "friends")

    return view


def _ask(user: User, other: User) -> str:
    if friendships.ask(user, other) == Standing.FRIENDS:
        return _("You and %(name)s are friends now.") % {"name": other.name}
    return _("You have asked %(name)s to be friends.") % {"name": other.name}


@_press
def ask(user: User, user_id: int) -> str:
    return _ask(user, people.with_id(user, user_id))


@_press
def accept(user: User, user_id: int) -> str:
    friendships.accept(user, other := people.with_id(user, user_id))
    return _("You and %(name)s are friends now.") % {"name": other.name}


def _require_not_friends(user: User, other_id: int) -> None:
    """The request may have been accepted since the page was drawn."""
    if side := user.friendships.filter(friend=other_id).first():
        raise Refused(_("You and %(name)s are friends now.") % {"name": side.friend.name})


@_press
def ignore(user: User, user_id: int) -> str:
    _require_not_friends(user, user_id)
    friendships.ignore(user, user_id)
    return _("The request is ignored. They aren’t told, and can’t ask again.")


@_press
def cancel(user: User, user_id: int) -> str:
    _require_not_friends(user, user_id)
    friendships.cancel(user, user_id)
    return _("Your request is cancelled.")


@_press
def unfriend(user: User, user_id: int) -> str:
    friendships.unfriend(user, user_id)
    return _("You are no longer friends. They aren’t told.")


@button_on("friends")
@login_required
def appear_offline(request: SignedInRequest) -> HttpResponse:
    is_offline = "offline" in request.POST
    whereabouts.appear_offline(request.user, is_offline=is_offline)
    if is_offline:
        words = _("Your friends now see you as offline.")
    else:
        words = _("Your friends can see when you are online.")
    if request.htmx:
        return plain(words)
    messages.success(request, words)
    return redirect("friends")
