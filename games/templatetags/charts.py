from collections.abc import Sequence

from django import template

register = template.Library()

LEFT, RIGHT, TOP, BOTTOM = 42, 312, 10, 90


@register.inclusion_tag("history/chart.html")
def line_chart(values: Sequence[float], title: str) -> dict[str, object]:
    """Two or more values, oldest first."""
    low, high = min(values), max(values)
    step, span = (RIGHT - LEFT) / (len(values) - 1), (high - low) or 1
    points = [
        (round(LEFT + step * n, 1), round(BOTTOM - (BOTTOM - TOP) * (value - low) / span, 1))
        for n, value in enumerate(values)
    ]
    return {"title": title, "points": points, "low": low, "high": high, "values": values}
