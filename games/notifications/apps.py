from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "games.notifications"
    secret_paths = ["/notifications/unsubscribe/"]
