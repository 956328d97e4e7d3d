from django.urls import path

from games.first_admin import views

urlpatterns = [
    path("first-admin/", views.become_admin, name="first_admin"),
    path("first-admin/<slug:admin_key>/", views.follow_link, name="first_admin_link"),
]
