"""The pages that show which bots are online: the ladder, and a host's list of bots to invite."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.decorators import SignedInRequest
from games.api.services import invitations, ladder, online
from games.catalog import GAMES
from games.models import Room
from games.models.rating import PROVISIONAL_MATCHES
from games.person import Person
from games.rooms.views.common import room_action
from games.shortcuts import plain


def ladder_page(request: HttpRequest) -> HttpResponse:
    ladders = [(game, ladder.rungs(game)) for game in GAMES.values()]
    context = {
        "ladders": ladders,
        "is_empty": not any(rung.rank for _game, rungs in ladders for rung in rungs),
        "online": set(online.bots().values_list("pk", flat=True)),
        "provisional": PROVISIONAL_MATCHES,
    }
    return render(request, "api/ladder.html", context)


@never_cache
def bots_offer(request: SignedInRequest, code: str) -> HttpResponse:
    """The lobby's button, for a host who has a bot or could add one. A poll is never refused."""
    host = request.user
    room = Room.objects.filter(code=code, host=host.pk or 0).first()
    is_offered = room and (host.bots.exists() or invitations.offered(room, host).exists())
    return render(request, "api/offer.html", {"code": code, "is_offered": is_offered})


@never_cache
def online_bots(request: SignedInRequest, code: str) -> HttpResponse:
    """List the bots to invite. It is fetched on demand, so a bot coming online redraws no lobby."""
    room = Room.objects.filter(code=code, host=request.user.pk or 0).first()
    if room is None:
        return plain(_("Only the host can do that."), 403)
    bots = [Person.of(bot) for bot in invitations.listed(room, request.user)]
    return render(request, "api/online_bots.html", {"code": code, "bots": bots})


@room_action
def invite_bot(request: SignedInRequest, room: Room, user_id: int) -> None:
    invitations.invite(room, request.user, user_id)
