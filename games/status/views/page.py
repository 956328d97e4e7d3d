from contextlib import suppress

from django.contrib import admin, messages
from django.db import Error
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.decorators import SignedInRequest, button_on
from accounts.limits import Limit
from config.runtime.models import Delivery
from config.runtime.tasks.queue import enqueue_once
from config.runtime.version import VERSION
from games.status import error_log, report
from games.status.checks import address, mail
from games.status.models import LoggedError
from games.status.views.access import admins_only

TEST_MAILS = Limit("test-mails", most=10, seconds=600)


@admins_only
def status(request: SignedInRequest) -> HttpResponse:
    with suppress(Error):  # Pages can still be read while the disk is full.
        error_log.collect()
    rows = report.rows(request)
    context = {
        "title": _("Status"),
        "version": VERSION,
        "rows": rows,
        "troubles": report.troubles(rows),
        "errors": error_log.within(error_log.KEPT_FOR),
        "sends_mail": mail.is_on(),
        "is_testing_mail": mail.is_testing(),
        "tries_sockets": address.comes_as_players_do(request),
        "sockets": Delivery.of(address.SOCKETS),
    }
    return render(request, "status/status.html", admin.site.each_context(request) | context)


@admins_only
@button_on("status")
def send_test_mail(request: SignedInRequest) -> HttpResponse:
    if not (mail.is_on() and request.user.email):
        messages.error(request, _("A test needs a mail server, and an address on your account."))
    elif not TEST_MAILS.spend(request.user.pk):
        messages.error(request, _("That’s a lot of tests. Try again in ten minutes."))
    else:
        enqueue_once(mail.send_test, request.user.pk, translation.get_language())
    return redirect("status")


@admins_only
@button_on("status")
def clear_errors(request: SignedInRequest) -> HttpResponse:
    LoggedError.objects.all().delete()
    return redirect("status")


@admins_only
@button_on("status")
def note_sockets(request: SignedInRequest) -> HttpResponse:
    """static/js/status.js says whether it could open one."""
    if address.comes_as_players_do(request):
        if request.POST.get("opened") == "true":
            Delivery.note_accepted(address.SOCKETS)
        elif request.POST.get("opened") == "false":
            Delivery.note_failure(address.SOCKETS, "", is_certain=True)
    return HttpResponse(status=204)
