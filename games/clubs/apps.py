from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ClubsConfig(AppConfig):
    name = "games.clubs"
    verbose_name = _("Clubs")

    def ready(self) -> None:
        import_module("games.clubs.receivers")
