from django.db import models


class SiteSwitches(models.Model):
    """One row, made when it is first saved."""

    sign_ups = models.BooleanField(default=True, help_text="People can make new accounts.")
    guests = models.BooleanField(
        default=True, help_text="New visitors can play with a nickname. Existing guests play on."
    )
    public_rooms = models.BooleanField(default=True, help_text="The home page lists public rooms.")
    chat = models.BooleanField(default=True, help_text="Rooms have chat and quick reactions.")
    banner = models.CharField(max_length=200, blank=True, help_text="Shown to everyone.")

    class Meta:
        verbose_name = verbose_name_plural = "site switches"

    def __str__(self) -> str:
        return "Site switches"

    @classmethod
    def current(cls) -> "SiteSwitches":
        return cls.objects.filter(pk=1).first() or cls(pk=1)
