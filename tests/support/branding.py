"""Logos to upload, and a site that has one."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageDraw

from games.branding import pictures
from games.branding.models import Appearance

PAGE = "/admin/branding/appearance/1/change/"


def crest(colour="orange", size=(200, 200)):
    picture = Image.new("RGBA", size)
    ImageDraw.Draw(picture).ellipse((0, 0, size[0] - 1, size[1] - 1), outline=colour, width=40)
    return picture


def encoded(picture, kind="PNG", **options):
    picture.save(content := BytesIO(), kind, **options)
    return content.getvalue()


def upload(content=None, name="crest.png"):
    return SimpleUploadedFile(name, encoded(crest()) if content is None else content)


def brand(logo, **fields):
    appearance = Appearance(pk=1, logo="1", **fields)
    appearance.replace_pictures(pictures.draw_all(logo))
    appearance.save()
