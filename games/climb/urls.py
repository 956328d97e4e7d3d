from django.urls import path

from games.climb import views

urlpatterns = [
    path("climb/", views.climb, name="climb"),
    path("climb/<slug:game>/", views.climb, name="climb_game"),
    path("climb/<slug:game>/<id:opponent_id>/", views.challenge, name="challenge"),
    path("matches/<slug:key>/challenge/", views.result, name="challenge_result"),
]
