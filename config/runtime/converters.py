"""URL converters that keep out what a database would choke on."""

from django.urls.converters import IntConverter, StringConverter, register_converter


class IdConverter(IntConverter):
    regex = "[0-9]{1,15}"


class TextConverter(StringConverter):
    regex = r"[^/\x00]+"


register_converter(IdConverter, "id")
register_converter(TextConverter, "text")
