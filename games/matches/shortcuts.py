"""Helpers for views of a match that is over."""

from collections.abc import Callable
from functools import wraps

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.guests import current_user
from games.errors import Refused
from games.matches.services import replays
from games.matches.services.log import Unreadable
from games.matches.services.records import StillSecret
from games.matches.services.replays import Replay
from games.shortcuts import notice, plain

MatchView = Callable[[HttpRequest, str], HttpResponse]


def replay_or_refuse(request: HttpRequest, key: str) -> Replay:
    try:
        found = replays.find(key, current_user(request))
    except Refused as refusal:
        raise PermissionDenied(str(refusal)) from None
    if found is None:
        raise Http404
    return found


def explains_dead_links(view: MatchView) -> MatchView:
    """Explain a damaged or secret match, or a revoked share key, which is known by its length."""

    @wraps(view)
    def explained(request: HttpRequest, key: str) -> HttpResponse:
        try:
            return view(request, key)
        except Unreadable as error:
            return notice(request, _("This match can’t be opened"), str(error), 409)
        except StillSecret as error:
            return notice(request, _("These cards are still secret"), str(error), 403)
        except Http404:
            if len(key) != replays.SHARE_KEY_LENGTH:
                raise
        text = _(
            "This share link was revoked, or is mistyped. Ask one of the players for a new one."
        )
        if "from" in request.GET:  # A replay is stepping.
            return plain(text, 404)
        return notice(request, _("This link no longer works"), text, 404)

    return explained
