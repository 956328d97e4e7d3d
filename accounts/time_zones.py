"""Dates follow the viewer's time zone, which static/js/time_zone.js puts in a cookie."""

from collections.abc import Mapping
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

COOKIE = "time_zone"

known_zones = cache(available_timezones)


def zone_of(cookies: Mapping[str, str]) -> ZoneInfo:
    name = cookies.get(COOKIE)
    return ZoneInfo(name) if name and name in known_zones() else timezone.get_default_timezone()


class TimeZoneMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        timezone.activate(zone_of(request.COOKIES))
