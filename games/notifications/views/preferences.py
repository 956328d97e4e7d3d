from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from accounts.decorators import SignedInRequest
from games.notifications.forms import PreferencesForm
from games.notifications.models import Preferences, Way
from games.notifications.services import mailing, preferences
from games.shortcuts import notice


@never_cache
@login_required
def choose(request: SignedInRequest) -> HttpResponse:
    user = request.user
    usable = {Way.INBOX: True, Way.PUSH: _may_push(request), Way.MAIL: mailing.has_address(user)}
    ways = [way for way in Way if usable[way]]
    form = PreferencesForm(user, ways, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with transaction.atomic():
            preferences.choose(user, form.switches)
            if hours := form.quiet_hours:
                preferences.set_quiet_hours(user, *hours)
        messages.success(request, _("Your choices are saved."))
        return redirect("notification_preferences")
    context = {
        "form": form,
        "may_push": usable[Way.PUSH],
        "may_mail": usable[Way.MAIL],
        "most_mails": mailing.MOST_A_DAY,
    }
    return render(request, "notifications/preferences.html", context)


def _may_push(request: SignedInRequest) -> bool:
    """Browsers allow push only in a secure context."""
    is_local = urlsplit(f"//{request.get_host()}").hostname in ("localhost", "127.0.0.1", "::1")
    return request.is_secure() or is_local or request.user.push_subscriptions.exists()


@never_cache
@csrf_exempt
def unsubscribe(request: HttpRequest, mail_key: str) -> HttpResponse:
    """RFC 8058: a mail program posts here with no cookie, and follows no redirect.

    A GET only asks, as scanners open the links in a mail.
    """
    found = Preferences.objects.filter(unsubscribe_key=mail_key).first()
    if found is None:
        text = _("It is mistyped, or its account has been deleted.")
        return notice(request, _("This link no longer works"), text, 404)
    if is_done := request.method == "POST":
        preferences.unsubscribe(found)
    return render(request, "notifications/unsubscribe.html", {"is_done": is_done})
