"""For a club's list of matches, which imports nothing of this package."""

from collections.abc import Sequence

from django import template

from games.clubs.models import Result
from games.tournaments.models import Table, Tournament

register = template.Library()


@register.simple_tag
def tournaments_of(results: Sequence[tuple[Result, object]]) -> dict[int, Tournament | None]:
    """By the id of each match."""
    found: dict[int, Tournament | None] = {result.match_id: None for result, _seated in results}
    tables = Table.objects.filter(match__in=found, tournament__closed_by_staff=False)
    return found | {each.match_id: each.tournament for each in tables.select_related("tournament")}
