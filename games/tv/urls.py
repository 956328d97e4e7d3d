from django.urls import path

from games.tv.views import host, television

urlpatterns = [
    path("tv/", television.page, name="television"),
    path("r/<text:code>/tv/", host.sheet, name="televisions"),
    path("r/<text:code>/tv/attach/", host.attach, name="attach_television"),
    path("r/<text:code>/tv/<id:pk>/detach/", host.detach, name="detach_television"),
]
