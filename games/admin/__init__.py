from django.contrib import admin

from games.admin import rooms

__all__ = ["rooms"]

admin.site.site_header = admin.site.site_title = "BOYO & Boink"
