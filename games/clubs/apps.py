from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ClubsConfig(AppConfig):
    name = "games.clubs"
    verbose_name = _("Clubs")
    secret_paths = ["/clubs/calendar/", "/clubs/join/"]
