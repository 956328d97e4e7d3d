from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.admin.action_page import ActionForm
from accounts.models import User
from games.clubs.forms import LineField
from games.clubs.models import Club, Role
from games.clubs.services import moderation, nights
from games.moderation.admin.moderated import ModeratedAdmin


def _rename(moderator: User, club: Club, form: ActionForm, argument: str) -> str:
    name = LineField().clean(form.needed("text"))
    moderation.rename(moderator, club, name, form.needed("reason"))
    return _("It is renamed.")


def _hand_over(moderator: User, club: Club, form: ActionForm, argument: str) -> str:
    moderation.hand_over(moderator, club, form.id_in(argument), form.needed("reason"))
    return _("The club has a new owner.")


def _cancel_night(moderator: User, club: Club, form: ActionForm, argument: str) -> str:
    moderation.cancel_night(moderator, club, form.id_in(argument), form.needed("reason"))
    return _("The game night is cancelled.")


def _unname_season(moderator: User, club: Club, form: ActionForm, argument: str) -> str:
    moderation.unname_season(moderator, club, form.id_in(argument), form.needed("reason"))
    return _("It is renamed.")


def _close(moderator: User, club: Club, form: ActionForm, argument: str) -> str:
    moderation.close(moderator, club, form.needed("reason"))
    return _("The club is closed, and its pages are hidden.")


@admin.register(Club)
class ClubAdmin(ModeratedAdmin[Club]):
    page_template = "admin/actions/club.html"
    action_permission = "clubs.moderate_club"
    buttons = {
        "rename": _rename,
        "owner": _hand_over,
        "cancel": _cancel_night,
        "unname": _unname_season,
        "close": _close,
    }
    view_on_site = False

    list_display = ["name", "size", "is_closed", "created_at"]
    list_filter = ["is_closed"]
    search_fields = ["name", "=slug", "members__user__username", "members__user__nickname"]
    search_help_text = gettext_lazy("A club’s name, or the name of anyone in it.")
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        size = Count("members", distinct=True, filter=Q(members__role__gte=Role.MEMBER))
        return super().get_queryset(request).annotate(size=size)

    @admin.display(description=gettext_lazy("members"), ordering="size")
    def size(self, club: Any) -> int:
        return int(club.size)

    def page_context(self, request: HttpRequest, subject: Club) -> dict[str, Any]:
        return {
            "members": subject.members.current().select_related("user").order_by("-role", "pk"),
            "nights": nights.in_calendar(subject),
            "seasons": subject.seasons.exclude(name=""),
        }
