from django.contrib import admin

from games.admin import bots, reports, rooms

__all__ = ["bots", "reports", "rooms"]

admin.site.site_header = admin.site.site_title = "BOYO & Boink"
admin.site.index_title = "Dashboard"
admin.site.index_template = "admin/dashboard.html"
