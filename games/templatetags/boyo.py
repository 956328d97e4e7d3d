from django import template

from games.boyo.ui import guide

register = template.Library()
register.simple_tag(guide.rule_set)
register.simple_tag(guide.card_with_points)
register.simple_tag(guide.card_with_powers)
