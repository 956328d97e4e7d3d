"""Checks an uploaded picture, and reads nothing from it but its pixels."""

from contextlib import suppress
from io import BytesIO
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

FORMATS = "PNG", "JPEG", "WEBP", "GIF"
MOST_BYTES = 5 * 1024 * 1024
MOST_PIXELS = 25_000_000
LEAST_SIDE = 32
MOST_RATIO = 12
KEPT_SIDE = 2048

TOO_LARGE = gettext_lazy("A logo can be up to 5 MB. Choose a smaller file.")


def read(upload: "UploadedFile[Any]") -> Image.Image:
    """Return the picture upright, in RGBA and without its transparent margin."""
    if (upload.size or 0) > MOST_BYTES:
        raise ValidationError(TOO_LARGE)
    too_many_pixels = _("A logo can have up to 25 million pixels. Scale it down first.")
    content = upload.read()
    try:
        with Image.open(BytesIO(content), formats=FORMATS) as opened:  # This reads only its header.
            if opened.width * opened.height > MOST_PIXELS:
                raise ValidationError(too_many_pixels)
            picture = _decode(opened)
    except Image.DecompressionBombError:
        raise ValidationError(too_many_pixels) from None
    except UnidentifiedImageError:
        raise ValidationError(_why_unknown(content[:2048])) from None
    except (OSError, SyntaxError, ValueError):
        raise ValidationError(_("That picture is damaged. Save it again, as a PNG.")) from None
    return _trim(picture)


def _why_unknown(start: bytes) -> str:
    if b"<svg" in start:
        return _("An SVG can’t be used, as it may hold scripts. Export it as a PNG.")
    if start[4:8] == b"ftyp":
        return _("A HEIC or AVIF picture can’t be used. Export it as a PNG or JPEG.")
    return _("That file isn’t a PNG, JPEG, WebP or GIF picture. Export it as one of those.")


def _decode(opened: Image.Image) -> Image.Image:
    """An animation gives its first frame."""
    opened.draft(None, (KEPT_SIDE, KEPT_SIDE))
    ImageOps.exif_transpose(opened, in_place=True)
    picture, profile = opened, opened.info.get("icc_profile")
    if picture.mode == "I;16":  # Converting would clip all but the darkest greys to white.
        picture = picture.point(lambda grey: grey / 257).convert("L")
        if "transparency" in opened.info:
            picture.info["transparency"] = opened.info["transparency"] // 257
    if picture.mode != "CMYK":
        picture = picture.convert("RGBA")
    picture.thumbnail((KEPT_SIDE, KEPT_SIDE))
    if profile:
        with suppress(ImageCms.PyCMSError):  # A browser ignores a bad profile too.
            mode, srgb = "RGB" if picture.mode == "CMYK" else "RGBA", ImageCms.createProfile("sRGB")
            picture = (
                ImageCms.profileToProfile(picture, BytesIO(profile), srgb, outputMode=mode)
                or picture
            )
    picture = picture.convert("RGBA")
    picture.info = {}
    return picture


def _trim(picture: Image.Image) -> Image.Image:
    if (box := picture.getbbox()) is None:
        raise ValidationError(_("That picture is wholly transparent. Choose another."))
    picture = picture.crop(box)
    if max(picture.size) < LEAST_SIDE:
        raise ValidationError(_("That picture is too small. A logo needs at least 32 pixels."))
    if max(picture.size) > MOST_RATIO * min(picture.size):
        raise ValidationError(_("That picture is too long and thin to be seen. Crop it first."))
    return picture
