from django import template

from games.screens.regions import render

register = template.Library()
register.simple_tag(render, name="jinja")
