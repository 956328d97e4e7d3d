"""Tags and filters that every page has without loading them."""

import json

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString

from accounts.models import User
from config.runtime import icons
from games import watches
from games.engine.game import AnyGame
from games.engine.options import Options
from games.language import signed, translate
from games.person import Person
from games.screens import cards
from games.screens.house_rules import HouseRules
from games.screens.jinja import slot_templates
from games.screens.regions import render

register = template.Library()
register.filter("translated", translate)
register.filter(signed)
register.simple_tag(watches.token, name="watch")
register.simple_tag(watches.stamp)
register.simple_tag(cards.draw, name="card")
register.simple_tag(render, name="jinja")  # For what a page shares with the regions.


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str, **values: object) -> SafeString:
    """`{% slot "home_offers" %}` includes each feature's `<feature>/slots/home_offers.html`."""
    assert context.template
    engine = context.template.engine
    with context.push(**values):
        parts = [engine.get_template(path).render(context) for path in slot_templates(name)]
    return SafeString("".join(parts))


@register.simple_tag(takes_context=True)
def site_icons(context: template.Context) -> icons.Icons:
    """A page that is drawn without the request must do without the database."""
    return icons.site_icons(may_query="request" in context)


@register.inclusion_tag("navigation/link.html", takes_context=True)
def nav_link(
    context: template.Context, route: str, label: str, glyph: str, also: str = "", look: str = ""
) -> dict[str, str]:
    """`glyph` is an SVG path. The link is also marked on pages below it, or below any in `also`."""
    path, here = reverse(route), getattr(context.get("request"), "path", "")
    below = tuple(each for each in (path, *also.split()) if each != "/")
    current = "page" if here == path else "true" if here.startswith(below) else ""
    return {"path": path, "label": label, "glyph": glyph, "look": look, "current": current}


@register.simple_tag
def person_tag(person: Person) -> str:
    return render("screens/parts.html#person_tag", person=person)


@register.simple_tag
def user_tag(user: User | None) -> str:
    return person_tag(Person.of(user)) if user else ""


@register.filter
def under(game: AnyGame, options: Options) -> HouseRules:
    """As in `{% with rules=room.game|under:room.options %}`."""
    return HouseRules.of(game, options)


@register.filter
def form_values(rules: HouseRules) -> str:
    """Every option as a form's control holds it, in JSON."""
    return json.dumps({option.key: str(value) for option, value in rules.all_settings})
