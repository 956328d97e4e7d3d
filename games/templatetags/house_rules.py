import json

from django import template

from games.engine.game import AnyGame
from games.engine.options import Options
from games.screens.house_rules import HouseRules

register = template.Library()


@register.filter
def under(game: AnyGame, options: Options) -> HouseRules:
    """As in `{% with rules=room.game|under:room.options %}`."""
    return HouseRules.of(game, options)


@register.filter
def form_values(rules: HouseRules) -> str:
    """Every option as a form's control holds it, in JSON."""
    return json.dumps({option.key: str(value) for option, value in rules.all_settings})
