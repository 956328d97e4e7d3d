from django.urls import path

from games.pages import home, offline, site

urlpatterns = [
    path("", home.home, name="home"),
    path("rules/<slug:game>/", home.rules, name="rules"),
    path("healthz", site.healthz, name="healthz"),
    path("manifest.webmanifest", site.manifest, name="manifest"),
    path("offline/", offline.page, name="offline"),
    path("service-worker.js", offline.service_worker, name="service_worker"),
    path("words/<slug:language>.js", site.script_words, name="script_words"),
]
