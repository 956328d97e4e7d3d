from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.admin.action_page import ActionForm
from accounts.admin.long_lists import LongListAdmin, with_person
from games.models import Match, Player
from games.moderation.admin.moderated import ModeratedAdmin
from games.moderation.services import voiding
from games.screens.outcome import reason_for


class RatingFilter(admin.SimpleListFilter):
    title = gettext_lazy("rating")
    parameter_name = "rating"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [("rated", _("Rated")), ("voided", _("Voided"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        wanted = {
            "rated": Q(status=Match.Status.FINISHED, unrated_because=""),
            "voided": Q(status=Match.Status.VOID),
        }
        return queryset.filter(wanted.get(self.value() or "", Q()))


class StatusFilter(admin.SimpleListFilter):
    """Django's own filter would offer "Playing", which this list never shows."""

    title = gettext_lazy("status")
    parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, Any]]:
        return [each for each in Match.Status.choices if each[0] != Match.Status.PLAYING]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        return queryset.filter(status=self.value()) if self.value() else queryset


@admin.register(Match)
class MatchAdmin(LongListAdmin[Match], ModeratedAdmin[Match]):
    """Lists the matches that are over. One in play is moderated from its room."""

    page_template = "admin/actions/match.html"
    action_permission = "games.void_match"
    view_on_site = False

    list_display = ["title", "names", "status", "rated", "ended_at"]
    list_filter = [RatingFilter, "game_key", StatusFilter]
    search_fields = ["=slug"]
    search_help_text = gettext_lazy("A player’s name, or the last part of the match’s address.")
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        over = super().get_queryset(request).exclude(status=Match.Status.PLAYING)
        return over.prefetch_related(Prefetch("players", Player.objects.select_related("user")))

    def search_related(self, request: HttpRequest, words: str) -> Q:
        return with_person(request, words, Player.objects.all(), "match")

    @admin.display(description=gettext_lazy("match"))
    def title(self, match: Match) -> str:
        return str(match)

    @admin.display(description=gettext_lazy("players"))
    def names(self, match: Match) -> str:
        return ", ".join(player.name for player in match.players.all())

    @admin.display(boolean=True, description=gettext_lazy("rated"))
    def rated(self, match: Match) -> bool:
        return match.is_rated

    def page_context(self, request: HttpRequest, subject: Match) -> dict[str, Any]:
        players = list(subject.players.all())
        return {
            "players": sorted(players, key=lambda player: player.place or 0),
            "reason": reason_for(subject.outcome(players)),
            "can_be_voided": voiding.counts(subject),
        }

    def press_void(self, match: Match, form: ActionForm) -> str:
        voiding.void(form.moderator, match, form.required("reason"))
        return _("The result is void.")
