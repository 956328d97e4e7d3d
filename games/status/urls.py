from django.urls import path

from games.status.views import backups, metrics, page

urlpatterns = [
    path("admin/status/", page.status, name="status"),
    path("admin/status/mail/", page.send_test_mail, name="send_test_mail"),
    path("admin/status/errors/", page.clear_errors, name="clear_errors"),
    path("admin/status/sockets/", page.note_sockets, name="note_sockets"),
    path("admin/status/backups/", backups.backups, name="backups"),
    path("metrics", metrics.metrics, name="metrics"),
]
