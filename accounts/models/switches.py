from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _


class SiteSwitches(models.Model):
    """One row, made when it is first saved."""

    sign_ups = models.BooleanField(
        _("sign ups"), default=True, help_text=_("People can make new accounts.")
    )
    guests = models.BooleanField(
        _("guests"),
        default=True,
        help_text=_("New visitors can play with a nickname. Existing guests play on."),
    )
    public_rooms = models.BooleanField(
        _("public rooms"), default=True, help_text=_("The home page lists public rooms.")
    )
    chat = models.BooleanField(
        _("chat"), default=True, help_text=_("Rooms have chat and quick reactions.")
    )
    api = models.BooleanField(
        _("API"),
        default=True,
        db_default=True,
        help_text=_("Tokens work, so people can seat bots of their own, and the ladder runs."),
    )
    banner = models.CharField(
        _("banner"), max_length=200, blank=True, help_text=_("Shown to everyone.")
    )

    class Meta:
        verbose_name = verbose_name_plural = _("site switches")

    def __str__(self) -> str:
        return gettext("Site switches")

    @classmethod
    def current(cls) -> "SiteSwitches":
        return cls.objects.filter(pk=1).first() or cls(pk=1)
