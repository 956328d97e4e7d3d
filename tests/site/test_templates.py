"""Regions are Jinja2 and pages are Django templates, and what they share has one copy."""

import re

from django.template import Context, Template, engines

from games.person import Person
from tests.support.servers import ROOT

REGIONS = ROOT / "templates/regions"
NAMED = re.compile(r'(?:region\(\s*|jinja |recap=|onward=|onward: str = )"([\w/]+\.html)#?(\w*)"')


def test_every_region_that_is_named_is_jinja2():
    sources = [*ROOT.glob("games/**/*.py"), *ROOT.glob("templates/**/*.html")]
    named = {each for path in sources for each in NAMED.findall(path.read_text())}
    assert {("rooms/lobby.html", ""), ("rooms/play.html", "timer")} < named
    for path, macro in named:
        template = engines["jinja2"].env.get_template(path)
        assert not macro or hasattr(template.module, macro), (path, macro)


def test_no_region_hides_a_page_of_the_same_name():
    names = [path.relative_to(REGIONS) for path in REGIONS.rglob("*.html")]
    assert [name for name in names if (ROOT / "templates" / name).exists()] == []


def test_what_a_page_gives_a_macro_is_escaped_once():
    page = Template('{% jinja "screens/parts.html#person_name" person=person %}')
    html = page.render(Context({"person": Person("<b>&", tag="<i>")}))
    assert '<bdi class="name">&lt;b&gt;&amp;</bdi> <span class="tag">&lt;i&gt;</span>' in html
