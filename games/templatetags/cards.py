from django import template

from games.catalog import GAMES
from games.engine.cards import Card, parse_card

register = template.Library()


@register.inclusion_tag("games/card.html")
def card(face: Card | str | None = None, points: int | None = None) -> dict[str, object]:
    """Draws a card from a `Card` or a code such as "9S". With neither, its back."""
    return {"card": parse_card(face) if isinstance(face, str) else face, "points": points}


@register.filter
def signed(number: int) -> str:
    return str(number).replace("-", "−")


@register.filter
def times(count: int) -> range:
    return range(count)


@register.simple_tag
def game_keys() -> list[str]:
    return list(GAMES)
