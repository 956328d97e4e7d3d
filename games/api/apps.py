from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ApiConfig(AppConfig):
    name = "games.api"
    verbose_name = _("Outside bots")
    secret_paths = ["/api/v1/matches/"]
