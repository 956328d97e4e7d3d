from django.apps import AppConfig


class HandoffConfig(AppConfig):
    name = "games.handoff"
    secret_paths = ["/continue/"]
