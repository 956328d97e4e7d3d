"""The admin's pages for the site's switches and its invitations."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.admin.edits import LogsNewValues
from accounts.models import Invitation, SiteSwitches
from config.runtime.origin import public_origin_of


@admin.register(SiteSwitches)
class SiteSwitchesAdmin(LogsNewValues[SiteSwitches]):
    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return redirect("admin:accounts_siteswitches_change", 1)

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> SiteSwitches:
        return SiteSwitches.current()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: SiteSwitches | None = None) -> bool:
        return False


@admin.register(Invitation)
class InvitationAdmin(LogsNewValues[Invitation]):
    """Deleting an invitation withdraws it."""

    change_form_template = "admin/invitation.html"
    list_display = ["note", "used", "uses", "expires_at"]
    search_fields = ["note"]
    actions = None

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["origin"] = public_origin_of(request)
        return super().render_change_form(request, context, *args, **kwargs)

    def response_post_save_add(self, request: HttpRequest, obj: Invitation) -> Any:
        return redirect("admin:accounts_invitation_change", obj.pk)  # Where its link is.
