from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from games.admin import bots, reports, rooms

__all__ = ["bots", "reports", "rooms"]

admin.site.site_header = admin.site.site_title = "BOYO & Boink"
admin.site.index_title = _("Dashboard")
admin.site.index_template = "admin/dashboard.html"
