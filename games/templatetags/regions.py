"""For the layouts of screens."""

from collections.abc import Sequence
from typing import Any

from django import template

from games.models.choices import UNRATED
from games.screens.regions import render, shared
from games.services.person import Person

register = template.Library()
register.simple_tag(shared)


@register.simple_tag(takes_context=True)
def region(context: template.Context, *name: object) -> str:
    """Places a region: `{% region "prompt" %}`, or `{% region "plate" seat %}` for "plate-2"."""
    return render(context["regions"]["-".join(map(str, name))])


@register.filter
def rivals_of(players: Sequence[Person], own: int | None) -> list[tuple[int, Person]]:
    """The other seats, clockwise from the viewer's left."""
    seats = list(enumerate(players))
    return seats if own is None else seats[own + 1 :] + seats[:own]


@register.filter
def at(items: Sequence[Any], index: int) -> Any:
    return items[index]


@register.filter
def why_unrated(reason: str) -> str:
    return str(UNRATED.get(reason, ""))
