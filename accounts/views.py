from allauth.account import views as allauth_views
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.decorators import SignedInRequest, is_registered, registered_required
from accounts.forms import EmailForm


@login_required
def account(request: SignedInRequest) -> HttpResponse:
    return render(request, "accounts/account.html")


@registered_required
def change_email(request: SignedInRequest) -> HttpResponse:
    form = EmailForm(request, request.user, initial={"email": request.user.email})
    if form.is_valid():
        form.save()
        messages.success(request, "Your email address is saved.")
        return redirect("account")
    return render(request, "accounts/email.html", {"form": form})


def reset_password(request: HttpRequest) -> HttpResponseBase:
    if not settings.EMAIL_ENABLED:
        return render(request, "accounts/no_mail.html")
    return allauth_views.password_reset(request)


def admin_sign_in(request: HttpRequest) -> HttpResponse:
    """Staff sign in on the site's own page, and so under its rate limits."""
    if request.user.is_staff:
        return redirect("admin:index")
    if is_registered(request.user):
        raise PermissionDenied("The admin is for this site’s staff.")
    return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
