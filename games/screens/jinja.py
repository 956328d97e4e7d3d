"""Jinja2, for the regions in templates/regions/, which are rendered at every move."""

from collections.abc import MutableMapping
from functools import lru_cache
from typing import Any

from django.urls import reverse
from jinja2 import Environment, StrictUndefined

from games.language import signed, translate
from games.screens import cards
from games.screens.regions import render, shared


@lru_cache(maxsize=1024)
def url(name: str, *arguments: object) -> str:
    return reverse(name, args=arguments)


class RegionEnvironment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own is a ChainMap, and copying that took a quarter of each rendering.
        return {
            "_": translate,
            "card": cards.draw,
            "card_name": cards.name,
            "render": render,
            "shared": shared,
            "range": range,
            "url": url,
        }


def environment(**options: Any) -> Environment:
    options["undefined"] = StrictUndefined
    made = RegionEnvironment(**options)
    made.filters["signed"] = signed
    return made
