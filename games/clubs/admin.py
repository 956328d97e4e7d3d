from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.admin.action_page import ActionForm
from accounts.admin.long_lists import LongListAdmin, with_person
from games.clubs.forms import LineField
from games.clubs.models import Club, Member, Role
from games.clubs.services import moderation, nights
from games.moderation.admin.moderated import ModeratedAdmin


@admin.register(Club)
class ClubAdmin(LongListAdmin[Club], ModeratedAdmin[Club]):
    page_template = "admin/actions/club.html"
    action_permission = "clubs.moderate_club"
    view_on_site = False

    list_display = ["name", "size", "is_listed", "is_closed", "created_at"]
    list_filter = ["is_closed", "is_listed"]
    search_fields = ["name", "=slug"]
    search_help_text = gettext_lazy("A club’s name, or the name of anyone in it.")
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        size = Count("members", distinct=True, filter=Q(members__role__gte=Role.MEMBER))
        return super().get_queryset(request).annotate(size=size)

    def search_related(self, request: HttpRequest, words: str) -> Q:
        return with_person(request, words, Member.objects.all(), "club")

    @admin.display(description=gettext_lazy("members"), ordering="size")
    def size(self, club: Any) -> int:
        return int(club.size)

    def page_context(self, request: HttpRequest, subject: Club) -> dict[str, Any]:
        return {
            "members": subject.members.current().select_related("user").order_by("-role", "pk"),
            "nights": nights.in_calendar(subject),
            "seasons": subject.seasons.exclude(name=""),
        }

    def press_rename(self, club: Club, form: ActionForm) -> str:
        name = LineField().clean(form.required("text"))
        moderation.rename(form.moderator, club, name, form.required("reason"))
        return _("It is renamed.")

    def press_owner(self, club: Club, form: ActionForm) -> str:
        moderation.hand_over(form.moderator, club, form.chosen_id, form.required("reason"))
        return _("The club has a new owner.")

    def press_cancel(self, club: Club, form: ActionForm) -> str:
        moderation.cancel_night(form.moderator, club, form.chosen_id, form.required("reason"))
        return _("The game night is cancelled.")

    def press_unname(self, club: Club, form: ActionForm) -> str:
        moderation.unname_season(form.moderator, club, form.chosen_id, form.required("reason"))
        return _("It is renamed.")

    def press_unlist(self, club: Club, form: ActionForm) -> str:
        moderation.set_unlisted(form.moderator, club, form.required("reason"), is_unlisted=True)
        return _("It is unlisted, and can’t list itself again.")

    def press_allow(self, club: Club, form: ActionForm) -> str:
        moderation.set_unlisted(form.moderator, club, form.required("reason"), is_unlisted=False)
        return _("It can choose to be listed again.")

    def press_delete(self, club: Club, form: ActionForm) -> str:
        moderation.delete_announcement(
            form.moderator, club, form.chosen_id, form.required("reason")
        )
        return _("The announcement is deleted.")

    def press_close(self, club: Club, form: ActionForm) -> str:
        moderation.close(form.moderator, club, form.required("reason"))
        return _("The club is closed, and its pages are hidden.")
