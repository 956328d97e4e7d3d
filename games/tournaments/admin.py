from typing import Any

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.admin.action_page import ActionForm
from accounts.admin.long_lists import LongListAdmin, with_person
from games.clubs.forms import LineField
from games.moderation.admin.moderated import ModeratedAdmin
from games.tournaments.models import Entrant, Tournament
from games.tournaments.services import moderation
from games.tournaments.services.standings import Standings


@admin.register(Tournament)
class TournamentAdmin(LongListAdmin[Tournament], ModeratedAdmin[Tournament]):
    page_template = "admin/actions/tournament.html"
    action_permission = "tournaments.moderate_tournament"
    view_on_site = False

    list_display = ["name", "organiser", "club", "status", "created_at"]
    list_filter = ["status", "game_key", "is_listed"]
    list_select_related = ["organiser", "club"]
    search_fields = ["name", "=slug"]
    search_help_text = gettext_lazy("A tournament’s name, or the name of anyone in it.")
    ordering = ["-pk"]

    def search_related(self, request: HttpRequest, words: str) -> Q:
        return with_person(request, words, Entrant.objects.all(), "tournament")

    def page_context(self, request: HttpRequest, subject: Tournament) -> dict[str, Any]:
        return {"standings": Standings(subject)}

    def press_rename(self, tournament: Tournament, form: ActionForm) -> str:
        name = LineField().clean(form.required("text"))
        moderation.rename(form.moderator, tournament, name, form.required("reason"))
        return _("It is renamed.")

    def press_void(self, tournament: Tournament, form: ActionForm) -> str:
        moderation.void_table(form.moderator, tournament, form.chosen_id, form.required("reason"))
        return _("The table is void, and gives nobody points.")

    def press_end(self, tournament: Tournament, form: ActionForm) -> str:
        moderation.end(form.moderator, tournament, form.required("reason"))
        return _("This tournament is over.")

    def press_unlist(self, tournament: Tournament, form: ActionForm) -> str:
        moderation.set_unlisted(
            form.moderator, tournament, form.required("reason"), is_unlisted=True
        )
        return _("It is unlisted, and can’t list itself again.")

    def press_allow(self, tournament: Tournament, form: ActionForm) -> str:
        moderation.set_unlisted(
            form.moderator, tournament, form.required("reason"), is_unlisted=False
        )
        return _("It can choose to be listed again.")

    def press_delete(self, tournament: Tournament, form: ActionForm) -> str:
        moderation.delete_announcement(
            form.moderator, tournament, form.chosen_id, form.required("reason")
        )
        return _("The announcement is deleted.")

    def press_close(self, tournament: Tournament, form: ActionForm) -> str:
        moderation.close(form.moderator, tournament, form.required("reason"))
        return _("The tournament is over, and its pages are hidden.")
