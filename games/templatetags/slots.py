"""How a feature adds to a page of the core, which never names one."""

from django import template
from django.utils.safestring import SafeString

from games.screens.jinja import slot_templates

register = template.Library()


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str, **values: object) -> SafeString:
    """`{% slot "home_offers" %}` includes each feature's `<feature>/slots/home_offers.html`."""
    assert context.template
    engine = context.template.engine
    with context.push(**values):
        parts = [engine.get_template(path).render(context) for path in slot_templates(name)]
    return SafeString("".join(parts))
