from django.urls import path

from games.branding import views

urlpatterns = [
    path("branding/<slug:version>/site.css", views.stylesheet, name="own_stylesheet"),
    path("branding/<slug:version>/<slug:picture>.png", views.picture, name="own_picture"),
]
