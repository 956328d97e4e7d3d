from django.urls import path

from games.coach.views import coaching, learning

urlpatterns = [
    path("learn/", learning.overview, name="lessons"),
    path("learn/<slug:game>/", learning.learn, name="learn"),
    path("r/<text:code>/hint/", coaching.hint, name="hint"),
    path("r/<text:code>/next-chapter/", learning.next_chapter, name="next_chapter"),
    path("matches/<slug:key>/review/", coaching.review, name="review"),
    path("matches/<slug:key>/try/", learning.retry, name="retry"),
]
