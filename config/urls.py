from django.contrib import admin
from django.urls import include, path

import config.converters  # noqa: F401
from accounts.views import admin_sign_in, conduct

handler400 = "config.error_pages.bad_request"
handler500 = "config.error_pages.server_error"

urlpatterns = [
    path("", include("games.urls")),
    path("", include("games.api.urls")),
    path("", include("games.daily.urls")),
    path("", include("games.matchmaking.urls")),
    path("clubs/", include("games.clubs.urls")),
    path("", include("games.tournaments.urls")),
    path("accounts/", include("accounts.urls")),
    path("conduct/", conduct, name="conduct"),
    path("admin/login/", admin_sign_in, name="admin_sign_in"),
    path("admin/", admin.site.urls),
]
