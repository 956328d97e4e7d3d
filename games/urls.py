from django.urls import include, path

urlpatterns = [
    path("", include("games.pages.urls")),
    path("", include("games.rooms.urls")),
    path("", include("games.coach.urls")),
    path("", include("games.history.urls")),
    path("", include("games.moderation.urls")),
]
