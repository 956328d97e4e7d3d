from typing import Any

from allauth.account import views as allauth_views
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.account.utils import perform_login
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied, ValidationError
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from accounts import addresses, devices, identity, languages, moderation, renaming
from accounts.decorators import SignedInRequest, button_on, is_registered, registered_required
from accounts.faces import FACES
from accounts.forms import EmailForm, NameForm, PasswordCheckForm
from accounts.guests import current_guest, current_user
from accounts.limits import Limit
from accounts.models import User
from accounts.signals import user_changed

AVATAR_CHANGES = Limit("avatars", most=30, seconds=60)  # Each change redraws their rooms.


@login_required
def account(request: SignedInRequest) -> HttpResponse:
    context = {
        "devices": devices.of(request.user, request),
        "ignores": request.user.ignores.select_related("other"),
        "name_obstacle": renaming.obstacle(request.user),
    }
    return render(request, "accounts/account.html", context)


@button_on("account")
@login_required
def sign_out_devices(request: SignedInRequest, device_id: int | None = None) -> HttpResponse:
    devices.sign_out_others(request.user, request, only=device_id)
    if device_id is None:
        messages.success(request, _("Your other devices are signed out."))
    else:
        messages.success(request, _("That device is signed out."))
    return redirect("account")


@login_required
def change_name(request: SignedInRequest) -> HttpResponse:
    user = request.user
    form = NameForm(request, user)
    if form.is_valid():
        try:
            renaming.change_own(user, form.cleaned_data["name"])
        except ValidationError as refusal:
            form.add_error("name", refusal)
        else:
            if user.is_guest:
                words = _("Your name is %(name)s.")
            else:
                words = _("Your name is %(name)s. Use it when you sign in.")
            messages.success(request, words % {"name": user.name})
            return redirect("account")
    context = {"form": form, "obstacle": renaming.obstacle(user), "days": renaming.WAIT.days}
    return render(request, "accounts/name.html", context)


@button_on("account")
@login_required
def choose_avatar(request: SignedInRequest) -> HttpResponse:
    """Save an avatar. In a room the socket brings the change, so the answer is empty or a toast."""
    user, chosen, refusal = request.user, request.POST.get("avatar"), ""
    if chosen not in FACES:
        refusal = _("That avatar isn’t on offer. Pick another.")
    elif not AVATAR_CHANGES.spend(user.pk):
        refusal = _("That’s a lot of changes. Try again in a minute.")
    elif chosen != user.avatar:
        user.avatar = chosen
        user.save(update_fields=["avatar"])
        user_changed.send(User, user=user)
    if request.htmx:
        plain = "text/plain; charset=utf-8"
        return HttpResponse(refusal, plain, status=409) if refusal else HttpResponse(status=204)
    if refusal:
        messages.error(request, refusal)
    return redirect("account")


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    chosen = request.POST.get("language", "")
    if not languages.is_offered(chosen):
        messages.error(request, _("That language isn’t on offer. Pick another."))
        return redirect("home")
    if user := current_user(request):
        languages.keep_with_account(user, chosen)
    return set_language(request)


@registered_required
def change_email(request: SignedInRequest) -> HttpResponseBase:
    user = request.user
    form = EmailForm(request, user, initial={"email": addresses.unconfirmed(user) or user.email})
    if not form.is_valid():
        return render(request, "accounts/email.html", {"form": form})
    addresses.choose(user, form.cleaned_data["email"])
    if settings.EMAIL_ENABLED and addresses.unconfirmed(user):
        return send_confirmation(request)
    if addresses.unconfirmed(user) and not user.email:
        words = _(
            "Your address is saved. It can reset your password once this site sends mail and "
            "you have confirmed it."
        )
        messages.success(request, words)
    else:
        messages.success(request, _("Your email address is saved."))
    return redirect("account")


@button_on("account")
@registered_required
def send_confirmation(request: SignedInRequest) -> HttpResponse:
    email = addresses.unconfirmed(request.user)
    if email and addresses.may_ask(request.user, email):
        address = EmailAddress.objects.get_or_create(user=request.user, email=email)[0]
        address.send_confirmation(request)
        get_adapter().add_message(
            request, messages.INFO, "account/messages/email_confirmation_sent.txt", {"email": email}
        )
    elif email and settings.EMAIL_ENABLED:
        messages.error(request, _("That’s a lot of mail. Ask for the link again in an hour."))
    return redirect("account")


class ConfirmEmailView(allauth_views.ConfirmEmailView):
    def logout(self) -> None:
        """Keep the current user signed in, unlike allauth, as a guest could never return."""

    def post(self, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().post(*args, **kwargs)
        except Http404:  # It was used in another tab, or has run out since.
            return self.get(*args, **kwargs)


class SignupView(allauth_views.SignupView):
    def form_valid(self, form: BaseForm) -> HttpResponse:
        try:
            return super().form_valid(form)
        except ValidationError as name_taken:
            form.add_error("username", name_taken)
            refused: HttpResponse = self.form_invalid(form)
            return refused


def reset_password(request: HttpRequest) -> HttpResponseBase:
    if not settings.EMAIL_ENABLED:
        return render(request, "accounts/no_mail.html")
    return allauth_views.password_reset(request)


class ResetLinkView(allauth_views.PasswordResetFromKeyView):
    """allauth would sign a guest out on opening the link, and so lose them for good."""

    def logout(self) -> None:
        if not current_guest(self.request):
            super().logout()

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(account=self.reset_user, **kwargs)

    def form_valid(self, form: BaseForm) -> HttpResponse:
        done = super().form_valid(form)
        list(messages.get_messages(self.request))  # allauth's is in this page's language.
        if not current_guest(self.request):
            return done
        signed_in: HttpResponse = perform_login(self.request, self.reset_user)
        with translation.override(self.reset_user.language or translation.get_language()):
            messages.success(self.request, _("Password successfully changed."))
        return signed_in


def conduct(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/conduct.html")


def admin_sign_in(request: HttpRequest) -> HttpResponse:
    """Staff sign in on the site's own page, and so under its rate limits."""
    if request.user.is_staff:
        return redirect("admin:index")
    if is_registered(request.user):
        raise PermissionDenied(_("The admin is for this site’s staff."))
    return redirect_to_login(request.GET.get("next") or reverse("admin:index"))


@login_required
def delete_account(request: SignedInRequest) -> HttpResponse:
    user = request.user
    form = PasswordCheckForm(request, user)
    if form.is_valid() and moderation.is_last_admin(user):
        form.add_error(None, _("You are this site’s only admin. Make another one first."))
    if form.is_valid():
        identity.delete(request, user)
        messages.success(request, _("Your account is deleted."))
        return redirect("home")
    return render(request, "accounts/delete.html", {"form": form})


@button_on("account")
@login_required
def acknowledge(request: SignedInRequest, sanction_id: int) -> HttpResponse:
    request.user.sanctions.filter(pk=sanction_id).update(is_acknowledged=True)
    user_changed.send(User, user=request.user)
    return HttpResponse()
