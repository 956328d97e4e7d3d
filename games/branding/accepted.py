"""The files that may be chosen as a logo."""

from django.utils.translation import gettext_lazy

FORMATS = "PNG", "JPEG", "WEBP", "GIF"
MOST_BYTES = 5 * 1024 * 1024
TOO_LARGE = gettext_lazy("A logo can be up to 5 MB. Choose a smaller file.")
