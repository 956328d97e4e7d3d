from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib.admin.widgets import AdminFileWidget
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from games.branding import colours, look, pictures, uploads
from games.branding.models import Appearance


@dataclass
class StoredLogo:
    """As much of a stored file as Django's widget shows."""

    name: str
    url: str

    def __str__(self) -> str:
        return self.name


class AppearanceForm(forms.ModelForm[Appearance]):
    logo = forms.FileField(
        label=_("Logo"),
        required=False,
        help_text=_(
            "A PNG, JPEG, WebP or GIF of up to 5 MB. A square one of 512 pixels makes the best "
            "icons."
        ),
        widget=AdminFileWidget(
            {
                "accept": ",".join(f"image/{each.lower()}" for each in uploads.FORMATS),
                "data-most-bytes": uploads.MOST_BYTES,
                "data-too-large": uploads.TOO_LARGE,
            }
        ),
    )
    accent = forms.CharField(
        label=_("Accent colour"),
        required=False,
        max_length=60,
        help_text=_(
            "Such as #c2185b, rgb(194, 24, 91) or teal. The site uses shades of it that keep text "
            "readable."
        ),
    )

    class Meta:
        model = Appearance
        fields = ["logo", "accent", "welcome"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.drawn: dict[str, bytes] | None = None  # Unless the logo changes.
        if self.instance.logo and "logo" in self.fields:
            self.initial["logo"] = StoredLogo(self.instance.logo, look.current().logo)

    def clean_logo(self) -> str:
        chosen = self.cleaned_data["logo"]
        if isinstance(chosen, UploadedFile):
            self.drawn = pictures.draw_all(uploads.read(chosen))
        elif chosen is False:  # Clear was ticked.
            self.drawn = {}
        return str(chosen or "")

    def clean_accent(self) -> str:
        typed = self.cleaned_data["accent"]
        try:
            return colours.parse(typed) if typed else ""
        except ValueError:
            raise ValidationError(
                _("That isn’t a colour that the site knows. Type one like #c2185b.")
            ) from None

    def clean_welcome(self) -> str:
        return str(self.cleaned_data["welcome"]).replace("\r\n", "\n")

    def clean(self) -> None:
        super().clean()
        if self.errors and self.drawn:  # A browser doesn't keep a chosen file.
            self.add_error("logo", _("This logo is fine. Choose it again once the rest is right."))
