"""Reads a colour as someone typed it, and derives shades of it that keep text readable."""

import colorsys
import re
import unicodedata
from typing import NamedTuple

from PIL import ImageColor

# These are in static/css/base.css.
GOLD, INK, NIGHT, PAPER = "#ffd166", "#1c2230", "#0b2b2a", "#fffaf0"
WHITE = "#ffffff"
# The luminance of a button under white text, and under ink. Within these, its label has a contrast
# of 4.5 even while it is hovered or pressed, and the button stands out from the dark page.
UNDER_WHITE = 0.11, 0.14
UNDER_INK = 0.33, 1.0


class Shades(NamedTuple):
    text: str  # For links, headings and marks on the dark page, and behind ink.
    button: str
    label: str


def parse(typed: str) -> str:
    """Return "#rrggbb" for a CSS colour, bare hex digits or three numbers. Raises `ValueError`."""
    text = unicodedata.normalize("NFKC", typed).strip().strip(";'\"").lower()
    if numbers := re.fullmatch(r"(?:rgba?)?[ (]*(\d+)[, ]+(\d+)[, ]+(\d+)(?: *[,/].*)?[ )]*", text):
        text = "rgb({},{},{})".format(*numbers.groups())
    elif text.startswith("hsl"):
        text = "hsl({})".format(",".join(re.findall(r"-?[\d.]+%?", text)[:3]))
    text = re.sub(r"^(?:#|0x)?([0-9a-f]+)$", r"#\1", text.replace(" ", ""))
    channels = ImageColor.getrgb(text)[:3]
    if not all(0 <= each <= 255 for each in channels):
        raise ValueError(typed)
    return as_hex(channels)


def as_hex(channels: tuple[int, ...]) -> str:
    return f"#{bytes(channels).hex()}"


def luminance(colour: str) -> float:
    """As WCAG defines it."""
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4
        for each in _fractions(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def shades_of(accent: str) -> Shades:
    """Every page is designed around gold, so text is never darker than that."""
    is_dark = luminance(accent) < (UNDER_WHITE[1] + UNDER_INK[0]) / 2
    return Shades(
        text=_within(accent, luminance(GOLD), 1.0),
        button=_within(accent, *(UNDER_WHITE if is_dark else UNDER_INK)),
        label=WHITE if is_dark else INK,
    )


def _within(colour: str, least: float, most: float) -> str:
    """Return the nearest colour of this hue and saturation whose luminance is in the range."""
    if least <= luminance(colour) <= most:
        return colour
    hue, lightness, saturation = colorsys.rgb_to_hls(*_fractions(colour))
    for step in sorted(range(256), key=lambda step: abs(step / 255 - lightness)):
        fractions = colorsys.hls_to_rgb(hue, step / 255, saturation)
        shade = as_hex(tuple(round(255 * each) for each in fractions))
        if least <= luminance(shade) <= most:
            return shade
    raise AssertionError("Each range is wider than a step.")


def _fractions(colour: str) -> list[float]:
    return [each / 255 for each in bytes.fromhex(colour[1:])]
