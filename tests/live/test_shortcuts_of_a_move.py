"""Each quicker way that a move takes gives what the usual way would."""

import jinja2
import markupsafe
import pytest
from django.template import engines
from django.utils.safestring import SafeString

from games import clock
from games.engine.cards import parse_card
from games.language import in_language
from games.matches.services.prepared import PreparedInsert
from games.models import Move
from games.screens import cards
from tests.support.cast import table

MARKUP = '<b title="Jo\'s">&</b>'


class Subclass(str):
    pass


@pytest.mark.parametrize(
    "source",
    [
        "{{ value }}",
        "{% for each in [value] %}{{ loop.cycle(each) }}{{ same(each) }}{% endfor %}",
        "{% macro m(x) %}<i>{{ x }}{{ caller() }}</i>{% endmacro %}"
        "{% call m(value) %}{{ value }}{% endcall %}",
        "{% set kept %}{{ value }}{% endset %}{{ kept }}{{ kept ~ value }}",
        "{% block one %}{{ same(value) }}{% endblock %}",
    ],
)
def test_regions_escape_as_jinja_does(source):
    ours = engines["jinja2"].env.from_string(source)
    usual = jinja2.Environment(autoescape=True).from_string(source)
    safe = SafeString(MARKUP), markupsafe.Markup(MARKUP)
    for value in (*safe, MARKUP, Subclass(MARKUP), *safe, 1, True, 1.0, None, [MARKUP]):
        given = {"value": value, "same": lambda each: each}
        assert ours.render(given) == usual.render(given)


def test_words_that_are_kept_follow_the_language():
    names = [in_language(code, cards.name, parse_card("QH")) for code in ("en", "de", "en")]
    assert names[0] == names[2] == "queen of hearts" != names[1]


@pytest.mark.parametrize("is_timed", [True, False])
def test_a_prepared_insert_stores_what_the_orm_would(is_timed, mina, otto):
    at = clock.as_datetime(1_700_000_000.25)
    row = {
        "match_id": table("boyo", mina, otto).match_id,
        "round": 0,
        "data": {"do": "peek", "seat": 1, "spot": 0},
        "auto": is_timed,
        "at": at,
        "deadline": at if is_timed else None,
    }
    PreparedInsert(Move)(row | {"number": 2})
    Move.objects.create(**row, number=3)
    assert list(Move.objects.filter(number__gt=1, at=at).values(*row)) == [row, row]
