from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.decorators import SignedInRequest, button_on
from games.notifications.services import inbox, looking


@never_cache
@login_required
def show(request: SignedInRequest) -> HttpResponse:
    page, shown = inbox.open_page(request.user, request.GET.get("page"))
    # An inbox that redraws itself may have been forgotten.
    if "HX-Request" not in request.headers or looking.is_looking(request.user.pk, request.path):
        inbox.note_seen(request.user, shown)
    newest = inbox.listed(request.user).unread().values_list("pk", flat=True).first()
    context = {"page": page, "shown": shown.items(), "newest_unread": newest}
    return render(request, "notifications/inbox.html", context)


@never_cache
@login_required
def open_notification(request: SignedInRequest, pk: int) -> HttpResponse:
    found = request.user.notifications.filter(pk=pk)
    found.mark_read()
    return redirect(found.values_list("path", flat=True).first() or "inbox")


@login_required
@button_on("inbox")
def dismiss(request: SignedInRequest, pk: int) -> HttpResponse:
    request.user.notifications.filter(pk=pk).clear()
    return _back(request)


@login_required
@button_on("inbox")
def read_all(request: SignedInRequest, pk: int) -> HttpResponse:
    """Only as far as `pk`, as more may have come since the page was drawn."""
    inbox.listed(request.user).filter(pk__lte=pk).mark_read()
    return _back(request)


def _back(request: SignedInRequest) -> HttpResponse:
    page = request.POST.get("page", "1")
    return redirect(reverse("inbox", query={} if page == "1" else {"page": page[:6]}))
