from hashlib import sha256
from io import BytesIO

from django.db import models
from django.utils.translation import gettext_lazy as _
from PIL import Image

from accounts.models import SiteSwitches


class Appearance(models.Model):
    """One row, apart from the site's switches, as saving those redraws every room."""

    logo = models.CharField(_("logo"), max_length=255, blank=True)  # The uploaded file's name.
    logo_version = models.CharField(max_length=16, blank=True, editable=False)
    logo_ratio = models.FloatField(default=1, editable=False)  # Its width over its height.
    accent = models.CharField(_("accent colour"), max_length=7, blank=True)
    welcome = models.TextField(
        _("welcome text"),
        max_length=1000,
        blank=True,
        help_text=_("Plain text, for the home page and for previews of links."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("appearance")

    def __str__(self) -> str:
        return SiteSwitches.current().site_name

    @classmethod
    def current(cls) -> "Appearance":
        return cls.objects.filter(pk=1).first() or cls(pk=1)

    def replace_pictures(self, drawn: dict[str, bytes]) -> None:
        """Store these, or none. Save this row in the same transaction."""
        version = sha256(b"".join(drawn.values())).hexdigest()[:16] if drawn else ""
        Picture.objects.all().delete()
        Picture.objects.bulk_create(
            Picture(name=name, version=version, png=png) for name, png in drawn.items()
        )
        width, height = Image.open(BytesIO(drawn["logo"])).size if drawn else (1, 1)
        self.logo_version, self.logo_ratio = version, width / height


class Picture(models.Model):
    """The logo or an icon. It is in the database, so that backups and every process have it."""

    name = models.CharField(max_length=20, primary_key=True)
    version = models.CharField(max_length=16)
    png = models.BinaryField()

    def __str__(self) -> str:
        return self.name
