"""URL converters that refuse values which a database can't take, such as NUL or a huge id."""

from django.urls.converters import IntConverter, StringConverter, register_converter


class IdConverter(IntConverter):
    regex = "[0-9]{1,15}"


class TextConverter(StringConverter):
    regex = r"[^/\x00]+"


register_converter(IdConverter, "id")
register_converter(TextConverter, "text")
