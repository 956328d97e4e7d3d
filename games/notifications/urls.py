from django.urls import include, path

urlpatterns = [
    path("notifications/push/", include("games.notifications.push.urls")),
]
