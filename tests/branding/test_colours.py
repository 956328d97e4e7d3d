import re
from itertools import product

import pytest

from games.branding import colours
from tests.support.servers import ROOT

BASE = dict(re.findall(r"--(\w+): (#\w{6})", (ROOT / "static/css/base.css").read_text()))


def contrast(*pair, brightness=1.0):
    """Worked out afresh from WCAG 2, under CSS's `brightness` filter."""

    def light(colour):
        values = (min(each * brightness / 255, 1) for each in bytes.fromhex(colour[1:]))
        linear = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in values)
        return 0.05 + sum(w * v for w, v in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    return max(map(light, pair)) / min(map(light, pair))


def test_every_colour_keeps_text_readable():
    for channels in product((0, 1, 40, 85, 119, 128, 170, 215, 254, 255), repeat=3):
        shades = colours.shades_of(accent := colours.as_hex(channels))
        for ground in ("night", "panel", "raised", "felt", "ink"):
            assert contrast(shades.text, BASE[ground]) >= 4.5, (accent, ground)
        assert contrast(shades.text, "#000000") >= contrast(BASE["metal"], "#000000"), accent
        for brightness in (0.88, 1, 1.1):  # Pressed, at rest and hovered.
            assert contrast(shades.button, shades.label, brightness=brightness) >= 4.5, accent


def test_the_shades_start_from_the_stylesheets_colours():
    ours = colours.GOLD, colours.INK, colours.NIGHT, colours.PAPER
    assert ours == tuple(BASE[name] for name in ("metal", "ink", "night", "paper"))
    assert colours.shades_of(colours.GOLD) == (colours.GOLD, colours.GOLD, colours.INK)


def test_a_button_keeps_a_colour_that_is_readable_as_it_is():
    assert colours.shades_of("#c2185b")[1:] == ("#c2185b", "#ffffff")


@pytest.mark.parametrize(
    "typed",
    [
        *("#00008B", "00008b", " # 00008b; ", "0x00008B", "#00008bff", "＃00008b", "Dark Blue"),
        *("rgb(0, 0, 139)", "RGB(0 0 139)", "rgba(0,0,139,0.5)", "0, 0, 139", "0 0 139"),
        *("rgb(0 0 139 / 50%)", "hsl(240, 100%, 27.3%)", "hsl(240deg 100% 27.3%)"),
    ],
)
def test_a_colour_is_read_as_people_type_it(typed):
    assert colours.parse(typed) == "#00008b"


@pytest.mark.parametrize(
    "typed", ["#12", "#12345", "bleu", "rgb(300,0,0)", "-1, 0, 0", "red;}a{b:c", "hsl(0,900%,50%)"]
)
def test_anything_else_is_refused(typed):
    with pytest.raises(ValueError):  # noqa: PT011
        colours.parse(typed)
