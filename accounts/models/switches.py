from contextlib import suppress
from typing import Self

from django.db import Error, models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.runtime import site_name


class SiteSwitches(models.Model):
    """The site's settings in the admin. There is one row, made when it is first saved or locked."""

    name = models.CharField(
        _("name"),
        max_length=30,
        blank=True,
        db_default="",
        default="",
        help_text=_("The site’s own, for the top of each page, its tabs and its mail."),
    )
    sign_ups = models.BooleanField(
        _("sign ups"), default=True, help_text=_("People can make new accounts.")
    )
    by_invitation = models.BooleanField(
        _("by invitation"),
        default=False,
        db_default=False,
        help_text=_("Signing up needs a link from Invitations. Guests have their own switch."),
    )
    guests = models.BooleanField(
        _("guests"),
        default=True,
        help_text=_("New visitors can play with a nickname. Existing guests play on."),
    )
    public_rooms = models.BooleanField(
        _("public rooms"),
        default=True,
        help_text=_("Public rooms are listed, and clubs and tournaments can choose to be."),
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
    conduct = models.TextField(
        _("conduct"),
        max_length=5000,
        blank=True,
        db_default="",
        default="",
        help_text=_("What you expect of players, in plain text. Empty gives a short default."),
    )
    contact = models.TextField(
        _("contact"),
        max_length=1000,
        blank=True,
        db_default="",
        default="",
        help_text=_("Who runs the site and how to reach them. Anyone can read it."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("site switches")

    def __str__(self) -> str:
        return gettext("Site switches")

    @classmethod
    def refresh_site_name(cls) -> None:
        with suppress(Error):  # The last name that was read will do.
            site_name.remember(cls.current().name)

    @property
    def site_name(self) -> str:
        return self.name or site_name.DEFAULT

    @property
    def offers_sign_up(self) -> bool:
        return self.sign_ups and not self.by_invitation

    @classmethod
    def current(cls) -> "SiteSwitches":
        return cls.objects.filter(pk=1).first() or cls(pk=1)

    @classmethod
    def lock(cls) -> Self:
        """Lock the row until the transaction ends, so that new accounts claim names one by one."""
        cls.objects.bulk_create([cls(pk=1)], ignore_conflicts=True)  # Saving redraws every room.
        return cls.objects.select_for_update().get(pk=1)
