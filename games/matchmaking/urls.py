from django.urls import path

from games.matchmaking import views

urlpatterns = [
    path("find/", views.find, name="find"),
    path("find/poll/", views.poll, name="find_poll"),
    path("find/accept/<id:call_id>/", views.accept, name="find_accept"),
    path("find/leave/", views.leave, name="find_leave"),
]
