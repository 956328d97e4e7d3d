from django.urls import path

from games.slow import views

urlpatterns = [
    path("slow/tables/", views.own_tables, name="slow_tables"),
    path("slow/next/", views.next_table, name="next_slow_table"),
    path("r/<text:code>/slow/start/", views.choose_start, name="choose_slow_start"),
    path("r/<text:code>/slow/delegate/", views.delegate, name="delegate"),
    path("r/<text:code>/slow/catch-up/", views.catch_up, name="catch_up"),
    path("r/<text:code>/slow/bookmark/", views.bookmark, name="bookmark"),
    path("r/<text:code>/slow/onward/", views.onward, name="slow_onward"),
]
