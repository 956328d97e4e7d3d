"""The admin's menu, by what people come to do and not by package."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.admin.apps import AdminConfig
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from config.runtime.hooks import Hook

SECTIONS = {
    "moderation": (_("Moderation"), ("Report", "User", "Sanction", "ModeratorAction")),
    "play": (_("Games"), ("Room", "Match")),
    "site": (_("Site"), ("SiteSwitches", "Invitation", "BotProfile", "Group")),
}
# The names of a feature's models, by section.
ADMIN_MENU = Hook[Mapping[str, Sequence[str]]]("admin_menu")


def _added(section: str) -> list[str]:
    return [name for menu in ADMIN_MENU for name in menu.get(section, ())]


class SiteAdmin(AdminSite):
    index_title = _("Dashboard")
    index_template = "admin/dashboard.html"

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = super().get_app_list(request, app_label)
        if app_label:
            return apps
        allowed = {model["object_name"]: model for app in apps for model in app["models"]}
        return [
            {"app_label": key, "name": name, "app_url": models[0]["admin_url"], "models": models}
            for key, (name, wanted) in SECTIONS.items()
            if (models := [allowed[each] for each in (*wanted, *_added(key)) if each in allowed])
        ]


class SiteAdminConfig(AdminConfig):
    default_site = "config.admin_site.SiteAdmin"
