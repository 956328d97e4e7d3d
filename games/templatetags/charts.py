from collections.abc import Sequence

from django import template

from games.history.services.statistics import Point

register = template.Library()

LEFT, RIGHT, TOP, BOTTOM = 42, 312, 10, 90


@register.inclusion_tag("history/chart.html")
def line_chart(points: Sequence[Point], title: str) -> dict[str, object]:
    """Two or more points, oldest first. They are evenly spaced, as people play in bursts."""
    low, high = min(each.value for each in points), max(each.value for each in points)
    step, span = (RIGHT - LEFT) / (len(points) - 1), (high - low) or 1
    drawn = [
        (round(LEFT + step * n, 1), round(BOTTOM - (BOTTOM - TOP) * (p.value - low) / span, 1), p)
        for n, p in enumerate(points)
    ]
    ends = {"first": points[0], "last": points[-1]}
    return {"title": title, "drawn": drawn, "low": low, "high": high, **ends}
