from django import template

from games.catalog import GAMES
from games.language import signed, translate
from games.screens import cards

register = template.Library()
register.filter("translated", translate)
register.filter(signed)
register.simple_tag(cards.draw, name="card")


@register.simple_tag
def game_keys() -> list[str]:
    return list(GAMES)
