from django import template

from games.catalog import GAMES
from games.engine.cards import Card, parse_card
from games.language import listed, signed, translate
from games.screens import cards

register = template.Library()
register.filter("translated", translate)
register.filter(listed)
register.filter(signed)


@register.simple_tag
def card(face: Card | str | None = None, points: int | None = None, powers: str = "") -> str:
    """Draws a card from a `Card` or a code such as "9S". With neither, its back."""
    parsed = parse_card(face) if isinstance(face, str) else face
    return cards.draw(parsed, points, tuple(powers.split()))


@register.simple_tag
def game_keys() -> list[str]:
    return list(GAMES)
