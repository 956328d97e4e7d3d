from collections.abc import Iterable

from django import template
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.catalog import GAMES
from games.engine.cards import Card, parse_card
from games.engine.game import AnyGame
from games.language import translate

register = template.Library()
register.filter("translated", translate)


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


@register.filter
def seat_range(game: AnyGame) -> str:
    words = _("%(fewest)d to %(most)d players")
    return words % {"fewest": game.seats[0], "most": game.max_seats}


@register.filter
def listed(names: Iterable[str]) -> str:
    return str(get_text_list(list(names), _("and")))
