from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from accounts.decorators import SignedInRequest


@never_cache
@login_required
def open_notification(request: SignedInRequest, pk: int) -> HttpResponse:
    found = request.user.notifications.filter(pk=pk)
    found.mark_read()
    return redirect(found.values_list("path", flat=True).first() or "home")
