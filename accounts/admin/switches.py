from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.admin.edits import LogsNewValues
from accounts.models import SiteSwitches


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
