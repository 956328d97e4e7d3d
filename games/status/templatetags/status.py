from django import template
from django.http import HttpRequest

from games.status import report

register = template.Library()


@register.simple_tag
def site_troubles(request: HttpRequest) -> list[report.Row]:
    return report.troubles(report.rows(request))
