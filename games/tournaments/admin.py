from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.admin.action_page import ActionForm
from accounts.models import User
from games.clubs.forms import LineField
from games.moderation.admin.moderated import ModeratedAdmin
from games.tournaments.models import Tournament
from games.tournaments.services import moderation
from games.tournaments.services.standings import Standings


def _rename(moderator: User, tournament: Tournament, form: ActionForm, argument: str) -> str:
    name = LineField().clean(form.needed("text"))
    moderation.rename(moderator, tournament, name, form.needed("reason"))
    return _("It is renamed.")


def _void(moderator: User, tournament: Tournament, form: ActionForm, argument: str) -> str:
    moderation.void_table(moderator, tournament, form.id_in(argument), form.needed("reason"))
    return _("The table is void, and gives nobody points.")


def _end(moderator: User, tournament: Tournament, form: ActionForm, argument: str) -> str:
    moderation.end(moderator, tournament, form.needed("reason"))
    return _("This tournament is over.")


def _close(moderator: User, tournament: Tournament, form: ActionForm, argument: str) -> str:
    moderation.close(moderator, tournament, form.needed("reason"))
    return _("The tournament is over, and its pages are hidden.")


@admin.register(Tournament)
class TournamentAdmin(ModeratedAdmin[Tournament]):
    page_template = "admin/actions/tournament.html"
    action_permission = "tournaments.moderate_tournament"
    buttons = {"rename": _rename, "void": _void, "end": _end, "close": _close}
    view_on_site = False

    list_display = ["name", "organiser", "club", "status", "created_at"]
    list_filter = ["status", "game_key"]
    list_select_related = ["organiser", "club"]
    search_fields = ["name", "=slug", "entrants__user__username", "entrants__user__nickname"]
    search_help_text = gettext_lazy("A tournament’s name, or the name of anyone in it.")
    ordering = ["-pk"]

    def page_context(self, request: HttpRequest, subject: Tournament) -> dict[str, Any]:
        return {"standings": Standings(subject)}
