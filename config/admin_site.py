"""The admin's menu, by what people come to do and not by package."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.apps import apps
from django.contrib.admin import AdminSite
from django.contrib.admin.apps import AdminConfig
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from config.runtime.hooks import Hook

SECTIONS = {
    "moderation": (_("Moderation"), ("Report", "User", "Sanction", "ModeratorAction")),
    "play": (_("Games"), ("Room", "Match")),
    "site": (_("Site"), ("SiteSwitches", "Invitation", "BotProfile", "Group", "DBTaskResult")),
}
# The names of a feature's models, by section.
ADMIN_MENU = Hook[Mapping[str, Sequence[str]]]("admin_menu")


def _added(section: str) -> list[str]:
    return [name for menu in ADMIN_MENU for name in menu.get(section, ())]


class SiteAdmin(AdminSite):
    index_title = _("Dashboard")
    index_template = "admin/dashboard.html"

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        tasks = self.get_model_admin(apps.get_model("django_tasks_database.DBTaskResult"))
        failed = tasks.get_queryset(request).count() if tasks.has_view_permission(request) else 0
        return super().index(request, {"failed_tasks": failed, **(extra_context or {})})

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        listed = super().get_app_list(request, app_label)
        if app_label:
            return listed
        allowed = {model["object_name"]: model for app in listed for model in app["models"]}
        return [
            {"app_label": key, "name": name, "app_url": models[0]["admin_url"], "models": models}
            for key, (name, wanted) in SECTIONS.items()
            if (models := [allowed[each] for each in (*wanted, *_added(key)) if each in allowed])
        ]


class SiteAdminConfig(AdminConfig):
    default_site = "config.admin_site.SiteAdmin"
