from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.views.decorators.cache import never_cache

from accounts.guests import current_user
from accounts.sign_in_limits import SIGN_UPS, rate_limited
from accounts.views import SignupView
from games.errors import Refused
from games.first_admin import services
from games.first_admin.forms import AdminSignupForm

COOKIE = "first_admin"


@never_cache
def follow_link(request: HttpRequest, admin_key: str) -> HttpResponse:
    """Move the key out of the address, where every request of the page would repeat it.

    It goes to a cookie, as a guest who signs in to an account gets a new session.
    """
    response = redirect("first_admin")
    if services.is_open_to(admin_key):
        response.set_cookie(
            COOKIE,
            admin_key,
            path=reverse("first_admin"),
            secure=request.is_secure(),
            httponly=True,
            samesite="Lax",
        )
    return response


class AdminSignupView(SignupView):
    template_name = "first_admin/sign_up.html"
    success_url = reverse_lazy("admin:index")

    def is_open(self) -> bool:
        return True

    def get_form_class(self) -> type[AdminSignupForm]:
        return AdminSignupForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "key": self.request.COOKIES[COOKIE]}


_sign_up = rate_limited(AdminSignupView.as_view(), SIGN_UPS)


@never_cache
def become_admin(request: HttpRequest) -> HttpResponseBase:
    key, user = request.COOKIES.get(COOKIE, ""), current_user(request)
    if user and user.is_staff and user.is_superuser:
        return redirect("admin:index")
    if not services.is_open_to(key):
        return render(request, "first_admin/ended.html", status=403)
    try:
        if user is None or user.is_guest:
            return _sign_up(request)
        if request.method != "POST":
            return render(request, "first_admin/confirm.html")
        services.promote(user, key)
    except Refused:  # Someone else was first, which the page now says.
        return redirect("first_admin")
    return redirect("admin:index")
