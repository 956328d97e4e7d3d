from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.admin.edits import LogsNewValues
from accounts.models import Invitation
from config.runtime.origin import public_origin_of


@admin.register(Invitation)
class InvitationAdmin(LogsNewValues[Invitation]):
    """Deleting one withdraws it."""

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
