"""How a feature adds to a page of the core, which never names one."""

from contextlib import suppress
from functools import cache

from django import template
from django.conf import settings
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str, **values: object) -> SafeString:
    """`{% slot "home_offers" %}` includes each feature's `<feature>/slots/home_offers.html`."""
    assert context.template
    engine = context.template.engine
    with context.push(**values):
        parts = [engine.get_template(path).render(context) for path in _fillers(engine, name)]
    return SafeString("".join(parts))


@cache
def _fillers(engine: template.Engine, name: str) -> list[str]:
    found = []
    for feature in settings.FEATURES:
        path = f"{feature.rpartition('.')[2]}/slots/{name}.html"
        with suppress(template.TemplateDoesNotExist):
            engine.get_template(path)
            found.append(path)
    return found
