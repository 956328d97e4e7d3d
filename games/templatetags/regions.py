"""For the layouts of screens."""

from collections.abc import Sequence
from typing import Any

from django import template

from games.matches.seats import ring
from games.models.choices import UNRATED
from games.screens.regions import render, shared

register = template.Library()
register.simple_tag(shared)


@register.simple_tag(takes_context=True)
def region(context: template.Context, *name: object) -> str:
    """Places a region: `{% region "prompt" %}`, or `{% region "plate" seat %}` for "plate-2"."""
    return render(context["regions"]["-".join(map(str, name))])


@register.simple_tag(takes_context=True)
def region_if_any(context: template.Context, *name: object) -> str:
    """For a region that only some games have."""
    return region(context, *name) if "-".join(map(str, name)) in context["regions"] else ""


register.simple_tag(ring)


@register.filter
def at(items: Sequence[Any], index: int) -> Any:
    return items[index]


@register.filter
def why_unrated(reason: str) -> str:
    return str(UNRATED.get(reason, ""))
