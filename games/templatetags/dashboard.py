from django import template

from games.moderation.admin.dashboard import overview

register = template.Library()
register.simple_tag(overview, name="site_overview")
