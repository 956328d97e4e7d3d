from django.urls import path

from games.handoff.views import first, second

urlpatterns = [
    path("handoff/", first.start, name="handoff"),
    path("handoff/code/", first.show, name="handoff_code"),
    path("handoff/<id:handoff_id>/answer/", first.answer, name="handoff_answer"),
    path("continue/", second.type_code, name="handoff_type"),
    path("continue/<text:handoff_code>/", second.ask, name="handoff_ask"),
    path("handoff/wait/", second.wait, name="handoff_wait"),
]
