from django.apps import AppConfig


class FirstAdminConfig(AppConfig):
    name = "games.first_admin"
    secret_paths = ["/first-admin/"]
