from django.urls import path

from games.moderation import views

urlpatterns = [
    path("r/<text:code>/people/<id:user_id>/report/", views.report, name="report"),
]
