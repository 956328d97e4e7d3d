from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        # In the order of INSTALLED_APPS, which is then the order in which receivers are called.
        autodiscover_modules("receivers")
