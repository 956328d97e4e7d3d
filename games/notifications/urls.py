from django.urls import include, path

from games.notifications.views import inbox

urlpatterns = [
    path("notifications/<id:pk>/", inbox.open_notification, name="open_notification"),
    path("notifications/push/", include("games.notifications.push.urls")),
]
