"""What members do in a room. Most answer 204, since the change arrives over the socket."""

from contextlib import suppress

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts.decorators import SignedInRequest
from accounts.models import User
from games.engine.acts import Act
from games.engine.moves import Move
from games.errors import Refused
from games.language import listed
from games.models import Player, Room
from games.rooms.forms import DoorForm, GameForm, RulesForm, SettingsForm, StarterForm
from games.rooms.services import (
    after_match,
    directing,
    hosting,
    membership,
    parents,
    seats,
    starting,
)
from games.rooms.views.common import from_current_page, known_here, room_action
from games.shortcuts import cleaned, plain


def _member(room: Room, user_id: int) -> User:
    if user := User.objects.filter(pk=user_id, memberships__room=room).first():
        return user
    raise Refused(_("That person has left the room."))


@room_action
def sit(request: SignedInRequest, room: Room) -> HttpResponse | None:
    if seats.sit(room, request.user):
        return None
    # Translators: the reason is a whole sentence, such as "A match is under way."
    words = _("%(reason)s You’re in the queue for a seat.")
    return plain(words % {"reason": seats.why_no_seat(room)})


@room_action
def stand(request: SignedInRequest, room: Room) -> None:
    seats.stand(room, request.user)


@require_POST
def leave(request: SignedInRequest, code: str) -> HttpResponseBase:
    response = _leave(request, code)
    # A person who is already out, by a second press or the host's, has what they asked for.
    if request.htmx and response.status_code != 409:
        return HttpResponseClientRedirect(response.get("Location", reverse("home")))
    return response


@room_action
@from_current_page
def _leave(request: SignedInRequest, room: Room) -> HttpResponse:
    with suppress(Refused):  # The room has just closed.
        membership.leave(room, request.user)
    return redirect(parents.path_for(room, request.user.pk) or "home")


@room_action
def choose_game(request: SignedInRequest, room: Room) -> None:
    game = cleaned(GameForm(request.POST))["game"]
    after_match.take_over(room, request.user)
    seats.choose_game(room, request.user, game)


@room_action
def configure(request: SignedInRequest, room: Room) -> None:
    form = SettingsForm(room.game, request.POST)
    cleaned(form)
    seats.configure(room, request.user, form.game, form.options, **form.settings)


@room_action
def choose_rules(request: SignedInRequest, room: Room) -> None:
    form = RulesForm(room.game, request.POST)
    cleaned(form)
    seats.configure(room, request.user, form.game, form.singles, form.preset)


@room_action
def choose_starter(request: SignedInRequest, room: Room) -> None:
    seats.choose_starter(room, request.user, cleaned(StarterForm(request.POST))["seat"])


@room_action
def set_door(request: SignedInRequest, room: Room) -> None:
    membership.set_door(room, request.user, **cleaned(DoorForm(request.POST)))


@room_action
def add_bot(request: SignedInRequest, room: Room) -> None:
    seats.add_bot(room, request.user, request.POST.get("profile", ""))


@room_action
def remove_bot(request: SignedInRequest, room: Room, seat_id: int) -> None:
    seats.remove_bot(room, request.user, seat_id)


@room_action
@from_current_page
def remove_person(request: SignedInRequest, room: Room, user_id: int) -> HttpResponse | None:
    user, for_good = known_here(room, user_id), "for_good" in request.POST
    membership.remove(room, user, host=request.user, for_good=for_good)
    if for_good:
        return plain(_("They are kept out. Lock the room too, in case they try another browser."))
    return None


@room_action
@from_current_page
def make_host(request: SignedInRequest, room: Room, user_id: int) -> HttpResponse:
    user = _member(room, user_id)
    hosting.make_host(room, request.user, user)
    return plain(_("%(name)s is now the host.") % {"name": user.name})


@room_action
def start(request: SignedInRequest, room: Room) -> HttpResponse | None:
    starting.start(room, request.user)
    return _name_the_passed_over(room)


@room_action
def rematch(request: SignedInRequest, room: Room) -> HttpResponse | None:
    game = cleaned(GameForm(request.POST))["game"]
    if not (room.is_rated and room.seats.filter(user=room.host_id or 0).exists()):
        after_match.take_over(room, request.user)  # A rated match can't start without a player.
    starting.rematch(room, request.user, game)
    return _name_the_passed_over(room)


def _name_the_passed_over(room: Room) -> HttpResponse | None:
    members, players = room.members.select_related("user"), Player.objects.filter(match=room.match)
    names = [each.user.name for each in seats.passed_over(room, members, players)]
    words = _("Away at the deal, so still waiting for a seat: %(names)s.")
    return plain(words % {"names": listed(names)}) if names else None


@room_action
def ask_rematch(request: SignedInRequest, room: Room) -> None:
    after_match.ask_for_rematch(room, request.user, wanted="wanted" in request.POST)


@room_action
def skip_lesson(request: SignedInRequest, room: Room) -> None:
    starting.skip_lesson(room, request.user)


@room_action
@from_current_page
def pause(request: SignedInRequest, room: Room) -> None:
    directing.direct(room, Move(Act.PAUSE), host=request.user)


@room_action
@from_current_page
def resume(request: SignedInRequest, room: Room) -> None:
    directing.direct(room, Move(Act.RESUME), host=request.user)


@room_action
@from_current_page
def end_match(request: SignedInRequest, room: Room) -> None:
    directing.direct(room, Move(Act.CLOSE), host=request.user)


@room_action
@from_current_page
def stand_in(request: SignedInRequest, room: Room, seat: int) -> None:
    directing.direct(room, Move(Act.STAND_IN, seat), host=request.user)


@room_action
@from_current_page
def hand_over(request: SignedInRequest, room: Room, seat: int, user_id: int) -> None:
    directing.hand_over(room, request.user, seat, _member(room, user_id))
