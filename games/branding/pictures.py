"""Draws the logo for the top of a page, and the site's icons."""

from io import BytesIO
from math import hypot

from PIL import Image, ImageDraw, ImageOps, ImageStat

from games.branding.colours import NIGHT, PAPER, as_hex, luminance

LOGO_BOX = 480, 144  # Sharp on a phone's screen and on a television.
DARK = 0.15  # Below this luminance, a logo would be lost on the page.


def draw_all(logo: Image.Image) -> dict[str, bytes]:
    """Return each PNG by its name."""
    ground = _ground_for(logo)
    share = 0.84 if _is_cut_out(logo) else 1.0
    # A launcher may cut away all but a circle, four fifths as wide as the icon.
    in_circle = 0.8 * max(logo.size) / hypot(*logo.size)
    drawn = {
        "logo": _for_pages(logo, ground),
        "favicon": _icon(logo, ground, 64, max(share, 0.94)),
        "small": _icon(logo, ground, 192, share),
        "large": _icon(logo, ground, 512, share),
        "maskable": _icon(logo, ground, 512, in_circle),
    }
    return {name: _encode(picture) for name, picture in drawn.items()}


def _is_cut_out(logo: Image.Image) -> bool:
    return ImageStat.Stat(logo.getchannel("A")).mean[0] < 250


def _ground_for(logo: Image.Image) -> str:
    """A cut-out goes on whichever shows it. Any other carries on the colour of its edge."""
    mask = logo.getchannel("A")
    if not _is_cut_out(logo):
        ImageDraw.Draw(mask).rectangle((1, 1, logo.width - 2, logo.height - 2), fill=0)
    usual = as_hex(tuple(ImageStat.Stat(logo.convert("RGB"), mask).median))
    if _is_cut_out(logo):
        return PAPER if luminance(usual) < DARK else NIGHT
    return usual


def _for_pages(logo: Image.Image, ground: str) -> Image.Image:
    fitted = ImageOps.contain(logo, LOGO_BOX, Image.Resampling.LANCZOS)
    if not (_is_cut_out(logo) and ground == PAPER):
        return fitted
    margin = LOGO_BOX[1] // 10
    return _centred(fitted, ground, (fitted.width + 2 * margin, fitted.height + 2 * margin))


def _icon(logo: Image.Image, ground: str, side: int, share: float) -> Image.Image:
    """It is opaque, as iOS would fill it with black."""
    fitted = ImageOps.contain(logo, (int(side * share),) * 2, Image.Resampling.LANCZOS)
    return _centred(fitted, ground, (side, side))


def _centred(picture: Image.Image, ground: str, size: tuple[int, int]) -> Image.Image:
    canvas = Image.new("RGB", size, ground)
    corner = (canvas.width - picture.width) // 2, (canvas.height - picture.height) // 2
    canvas.paste(picture, corner, picture)
    return canvas


def _encode(picture: Image.Image) -> bytes:
    picture.save(encoded := BytesIO(), "PNG")
    return encoded.getvalue()
