from django import template

from games.branding import look

register = template.Library()


@register.simple_tag(takes_context=True)
def own_look(context: template.Context) -> look.Look:
    """A page that is drawn without the request must do without the database."""
    return look.current(may_query="request" in context)


@register.simple_tag(takes_context=True)
def absolute(context: template.Context, path: str) -> str:
    return str(context["request"].build_absolute_uri(path))
