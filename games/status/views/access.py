from functools import wraps

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase

from accounts.decorators import View


def admins_only(view: View) -> View:
    """Behind the admin's own door, which also forbids caching, and not for moderators."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        if not request.user.is_superuser:
            raise PermissionDenied
        return view(request)

    return admin.site.admin_view(guarded)
