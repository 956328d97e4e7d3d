import struct
import zlib
from io import BytesIO
from math import hypot
from random import Random

import pytest
from django.core.exceptions import ValidationError
from PIL import Image, ImageCms, ImageFile

from games.branding import pictures, uploads
from tests.support.branding import crest, encoded, upload

RED, SIZE = (200, 0, 0), (64, 64)


def read(content):
    return uploads.read(upload(content))


def drawn(content):
    pngs = pictures.draw_all(read(content))
    return {name: Image.open(BytesIO(png)) for name, png in pngs.items()}


def claiming(width, height):
    png = encoded(Image.new("L", SIZE))
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def animated(kind):
    first, second = Image.new("RGB", SIZE, RED), Image.new("RGB", SIZE, "blue")
    return encoded(first, kind, save_all=True, append_images=[second])


SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
READABLE = {
    "jpeg": (encoded(Image.new("RGB", SIZE, RED), "JPEG"), RED),
    "cmyk": (encoded(Image.new("CMYK", SIZE, (55, 255, 255, 0)), "JPEG"), RED),
    "16-bit": (encoded(Image.new("I;16", SIZE, 100 * 257)), (100, 100, 100)),
    "palette": (encoded(Image.new("RGB", SIZE, RED).quantize()), RED),
    "profile": (encoded(Image.new("RGB", SIZE, RED), icc_profile=SRGB), RED),
    "bad profile": (encoded(Image.new("RGB", SIZE, RED), icc_profile=b"x"), RED),
    "wide": (encoded(Image.new("RGB", (3000, 260), RED)), RED),
    **{f"animated {kind}": (animated(kind), RED) for kind in ("GIF", "PNG", "WEBP")},
}
REFUSED = {
    "svg": (b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>', "An SVG"),
    "heic": (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "A HEIC"),
    "tiff": (encoded(crest(), "TIFF"), "isn’t a PNG"),
    "cut short": (encoded(crest())[:300], "damaged"),
    "tiny": (encoded(Image.new("RGB", (16, 16))), "too small"),
    "thin": (encoded(Image.new("RGB", (9000, 1))), "long and thin"),
    "blank": (encoded(Image.new("RGBA", SIZE)), "transparent"),
}


@pytest.mark.parametrize("name", READABLE)
def test_a_picture_keeps_its_colour(name):
    content, colour = READABLE[name]
    for each in drawn(content).values():
        middle = each.convert("RGB").getpixel((each.width // 2, each.height // 2))
        assert middle == pytest.approx(colour, abs=4)
        assert (each.format, each.info, each.is_animated) == ("PNG", {}, False)


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_says_why(name):
    content, words = REFUSED[name]
    with pytest.raises(ValidationError, match=words):
        read(content)


def test_limits_are_checked_before_decoding(monkeypatch):
    large = encoded(crest()) + bytes(uploads.MOST_BYTES)
    cases = {large: "5 MB", claiming(5001, 5000): "pixels", claiming(60_000, 60_000): "pixels"}
    monkeypatch.delattr(ImageFile.ImageFile, "load_prepare")
    for content, words in cases.items():
        with pytest.raises(ValidationError, match=words):
            read(content)


@pytest.mark.filterwarnings("ignore::UserWarning:PIL")
@pytest.mark.parametrize("kind", uploads.FORMATS)
def test_a_damaged_file_is_read_or_refused(kind):
    exif, random, refused = Image.Exif(), Random(1), 0
    exif[274] = 6
    whole = encoded(Image.radial_gradient("L").resize(SIZE).convert("RGB"), kind, exif=exif)
    for _ in range(150):
        content = bytearray(whole)
        content[random.randrange(120)] = random.randrange(256)
        try:
            assert read(bytes(content)).mode == "RGBA"
        except ValidationError:
            refused += 1
    assert refused


def test_a_photograph_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[274], exif[315] = 6, "Secret Artist"
    content = encoded(Image.new("RGB", (80, 40), RED), "JPEG", exif=exif) + b"Secret tail"
    assert read(content).size == (40, 80)
    assert not any(b"Secret" in png for png in pictures.draw_all(read(content)).values())


def test_a_cut_out_stays_one_unless_it_would_be_lost_on_the_dark_page():
    light, dark = drawn(encoded(crest("white"))), drawn(encoded(crest("black")))
    assert light["logo"].getpixel((0, 0))[3] == 0
    assert light["small"].getpixel((0, 0)) == (0x0B, 0x2B, 0x2A)
    assert dark["logo"].getpixel((0, 0)) == dark["small"].getpixel((0, 0)) == (0xFF, 0xFA, 0xF0)


def test_a_launchers_mask_cuts_none_of_it():
    framed = Image.new("RGB", (300, 200), "black")
    framed.paste("white", (2, 2, 298, 198))
    left, top, right, bottom = drawn(encoded(framed))["maskable"].getbbox()
    assert 0.7 * 512 < hypot(right - left, bottom - top) <= 0.8 * 512
