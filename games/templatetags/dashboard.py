from django import template

from games.admin.dashboard import overview

register = template.Library()
register.simple_tag(overview, name="site_overview")
