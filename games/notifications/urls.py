from django.urls import URLPattern, URLResolver, include, path

from games.notifications.views import inbox, preferences

patterns: list[URLPattern | URLResolver] = [
    path("", inbox.show, name="inbox"),
    path("<id:pk>/", inbox.open_notification, name="open_notification"),
    path("<id:pk>/dismiss/", inbox.dismiss, name="dismiss_notification"),
    path("read-up-to/<id:pk>/", inbox.read_all, name="read_notifications"),
    path("preferences/", preferences.choose, name="notification_preferences"),
    path("unsubscribe/<slug:mail_key>/", preferences.unsubscribe, name="unsubscribe"),
    path("push/", include("games.notifications.push.urls")),
]

urlpatterns = [path("notifications/", include(patterns))]
