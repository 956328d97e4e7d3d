from django.urls import URLPattern, path

from games.notifications.push import views

urlpatterns: list[URLPattern] = [
    path("", views.push, name="push"),
    path("end/", views.end_push, name="end_push"),
]
