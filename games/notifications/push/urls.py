from django.urls import path

from games.notifications.push import views

urlpatterns = [
    path("", views.push, name="push"),
    path("end/", views.end_push, name="end_push"),
]
