from django.contrib import admin
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import moderation, usual_reasons
from accounts.admin.action_page import ActionForm, ActionPageAdmin, ReadOnlyAdmin
from accounts.models import ModeratorAction, Sanction


@admin.register(Sanction)
class SanctionAdmin(ActionPageAdmin[Sanction], ReadOnlyAdmin[Sanction]):
    """Sanctions are given from a report or a person's page, and lifted here."""

    page_template = "admin/actions/sanction.html"
    action_permission = "accounts.moderate_user"

    list_display = ["__str__", "shown_reason", "created_at", "expires_at", "in_force"]
    list_filter = ["kind"]
    list_select_related = ["user"]
    search_fields = ["user__username", "user__nickname", "reason"]

    @admin.display(description=gettext_lazy("reason"), ordering="reason")
    def shown_reason(self, sanction: Sanction) -> str:
        return sanction.shown_reason

    @admin.display(boolean=True, description=gettext_lazy("in force"))
    def in_force(self, sanction: Sanction) -> bool:
        return sanction.is_in_force

    def press_lift(self, sanction: Sanction, form: ActionForm) -> str:
        moderation.lift(form.moderator, sanction, form.required("reason"))
        return _("It is lifted.")


@admin.register(ModeratorAction)
class ModeratorActionAdmin(ReadOnlyAdmin[ModeratorAction]):
    list_display = ["at", "moderator", "wording", "shown_reason"]
    fields = ["at", "moderator", "wording", "shown_reason"]
    list_filter = ["moderator"]
    search_fields = ["moderator", "action", "reason"]

    @admin.display(description=gettext_lazy("what"), ordering="action")
    def wording(self, entry: ModeratorAction) -> str:
        return entry.wording

    @admin.display(description=gettext_lazy("why"), ordering="reason")
    def shown_reason(self, entry: ModeratorAction) -> str:
        return usual_reasons.to_show(entry.reason)
