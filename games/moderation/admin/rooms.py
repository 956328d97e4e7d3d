from hashlib import sha256
from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from accounts.admin.action_page import ActionForm
from accounts.admin.long_lists import LongListAdmin, with_person
from accounts.models import User
from games.engine.acts import Act
from games.errors import Refused
from games.matches.services.log import Unreadable
from games.models import Member, Player, Room
from games.moderation.admin.moderated import ModeratedAdmin
from games.moderation.services import interventions
from games.rooms.services import snapshot
from games.screens.cues import public_moves

MOVES_SHOWN = 60


def _stamp(room: Room) -> str:
    """Identify the match that a page shows, without giving away its address."""
    return sha256(f"{room.match}".encode()).hexdigest()


@admin.register(Room)
class RoomAdmin(LongListAdmin[Room], ModeratedAdmin[Room]):
    page_template = "admin/actions/room.html"
    action_permission = "games.moderate_room"

    list_display = ["code", "game_key", "host", "state", "people", "is_public", "updated_at"]
    list_filter = ["match__status", "game_key", "kind", "is_public", "is_closed"]
    list_select_related = ["host", "match"]
    search_fields = ["code"]
    search_help_text = gettext_lazy("A room code, or the name of anyone in the room.")
    ordering = ["-updated_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        return super().get_queryset(request).prefetch_related("members")

    def search_related(self, request: HttpRequest, words: str) -> Q:
        return with_person(request, words, Member.objects.all(), "room")

    @admin.display(description=gettext_lazy("people"))
    def people(self, room: Room) -> int:
        return room.members.count()

    @admin.display(description=gettext_lazy("state"))
    def state(self, room: Room, *, is_paused: bool = False) -> str:
        words = {
            "closed": pgettext("state of a room", "closed"),
            "lobby": pgettext("state of a room", "lobby"),
            "playing": pgettext("state of a room", "playing"),
            "finished": pgettext("state of a room", "finished"),
            "abandoned": pgettext("state of a room", "abandoned"),
            "void": pgettext("state of a room", "void"),
        }
        if not room.is_closed and (room.is_held or is_paused):
            return pgettext("state of a room", "paused")
        return words["closed" if room.is_closed else room.match.status if room.match else "lobby"]

    def page_context(self, request: HttpRequest, subject: Room) -> dict[str, Any]:
        try:
            state, table = snapshot.read(subject.pk)
        except Unreadable as error:
            state, table = snapshot.without_table(subject), None
            messages.warning(request, str(error))
        people = state.players or state.seats.values()
        seated = [state.members.get(each.user_id or 0, each) for each in people]  # With tags.
        playing = {person.user_id for person in seated}
        about = {
            "code": subject.code,
            "game": subject.game.name,
            "state": self.state(subject, is_paused=bool(table and table.paused)),
        }
        is_secret = subject.match is not None and subject.match.is_secret
        shown = None if is_secret else table  # Even a discard tells what the deck holds.
        return {
            "title": _("Room %(code)s: %(game)s, %(state)s") % about,
            "state": state,
            "seated": seated,
            "watchers": [person for pk, person in state.members.items() if pk not in playing],
            "stamp": _stamp(subject),
            "stand_ins": table.stand_ins if table else (),
            "moves": public_moves(shown, state.names, MOVES_SHOWN) if shown else [],
            "is_secret": is_secret,
        }

    def press_watch(self, room: Room, form: ActionForm) -> HttpResponse:
        interventions.watch(form.moderator, room, form.cleaned_data["reason"])
        return redirect(room)

    def press_notice(self, room: Room, form: ActionForm) -> str:
        interventions.send_notice(
            form.moderator, room, form.required("text"), form.cleaned_data["reason"]
        )
        return _("The notice is sent.")

    def press_pause(self, room: Room, form: ActionForm) -> str:
        interventions.pause_or_resume(form.moderator, room, Act.PAUSE, form.required("reason"))
        return _("The room is paused until a moderator resumes it.")

    def press_resume(self, room: Room, form: ActionForm) -> str:
        interventions.pause_or_resume(form.moderator, room, Act.RESUME, form.cleaned_data["reason"])
        return _("Play can go on.")

    def press_remove(self, room: Room, form: ActionForm) -> str:
        user = User.objects.filter(pk=form.chosen_id, memberships__room=room).first()
        if user is None:
            raise Refused(_("That person has left the room."))
        interventions.remove(form.moderator, room, user, form.required("reason"))
        return _("%(name)s is removed, and can’t come back to this room.") % {"name": user.name}

    def press_bot(self, room: Room, form: ActionForm) -> str:
        if form.data.get("stamp") != _stamp(room):
            raise Refused(_("That page showed an earlier match. Look at the seats again."))
        player = Player.objects.filter(match=room.match, seat=form.chosen_id).first()
        if player is None:
            raise Refused(_("There is no such seat at this table."))
        interventions.seat_bot(form.moderator, room, player, form.required("reason"))
        return _("A bot plays for %(name)s until they come back.") % {"name": player.name}

    def press_delete(self, room: Room, form: ActionForm) -> str:
        interventions.delete_message(form.moderator, room, form.chosen_id, form.required("reason"))
        return _("The message is deleted.")

    def press_unlist(self, room: Room, form: ActionForm) -> str:
        interventions.unlist(form.moderator, room, form.required("reason"))
        return _("The room is off the home page for good.")

    def press_close(self, room: Room, form: ActionForm) -> str:
        interventions.close(form.moderator, room, form.required("reason"))
        return _("The room is closed.")
