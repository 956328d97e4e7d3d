from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from games.admin import bots, invitations, matches, reports, rooms

__all__ = ["bots", "invitations", "matches", "reports", "rooms"]

admin.site.index_title = _("Dashboard")
admin.site.index_template = "admin/dashboard.html"
