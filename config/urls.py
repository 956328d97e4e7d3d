from django.conf import settings
from django.contrib import admin
from django.urls import include, path

import config.runtime.converters  # noqa: F401
from accounts.views import admin_sign_in, conduct

handler400 = "config.runtime.error_pages.bad_request"
handler500 = "games.pages.site.server_error"

urlpatterns = [
    path("", include("games.urls")),
    *(path("", include(f"{feature}.urls")) for feature in settings.FEATURES),
    path("accounts/", include("accounts.urls")),
    path("conduct/", conduct, name="conduct"),
    path("admin/login/", admin_sign_in, name="admin_sign_in"),
    path("admin/", admin.site.urls),
]
