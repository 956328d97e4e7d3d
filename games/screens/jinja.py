"""Jinja2, for the regions in templates/regions/, which are rendered at every move."""

from typing import Any

from jinja2 import Environment, StrictUndefined

from games.language import translate
from games.screens import cards


def environment(**options: Any) -> Environment:
    options["undefined"] = StrictUndefined
    jinja = Environment(**options)
    jinja.globals |= {"_": translate, "card": cards.draw, "card_name": cards.name}
    return jinja
