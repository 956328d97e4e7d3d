from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path

from accounts.admin.edits import LogsNewValues
from games.branding import colours
from games.branding.forms import AppearanceForm
from games.branding.models import Appearance


@admin.register(Appearance)
class AppearanceAdmin(LogsNewValues[Appearance]):
    form = AppearanceForm
    change_form_template = "branding/admin.html"

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.shades_view)
        return [path("shades/", view, name="branding_shades"), *super().get_urls()]

    def shades_view(self, request: HttpRequest) -> HttpResponse:
        """For the preview. It is empty for what isn't a colour yet."""
        if not self.has_change_permission(request):
            raise PermissionDenied
        try:
            accent = colours.parse(request.GET.get("accent") or colours.GOLD)
        except ValueError:
            return JsonResponse({})
        return JsonResponse({"accent": accent, **colours.shades_of(accent)._asdict()})

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return redirect("admin:branding_appearance_change", 1)

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Appearance:
        return Appearance.current()

    def save_model(
        self, request: HttpRequest, obj: Appearance, form: AppearanceForm, change: bool
    ) -> None:
        Appearance.objects.select_for_update().get_or_create(pk=1)  # Two uploads take turns.
        if form.drawn is None:
            obj.save(update_fields=["accent", "welcome"])
        else:
            obj.replace_pictures(form.drawn)
            obj.save()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Appearance | None = None) -> bool:
        return False
