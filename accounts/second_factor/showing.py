"""The pages at which someone shows a factor: to sign in, or to confirm who they are."""

from typing import Any

from allauth.account.stages import LoginStageController
from allauth.account.utils import passthrough_next_redirect_url
from allauth.mfa.base.views import ReauthenticateView
from allauth.mfa.stages import AuthenticateStage
from allauth.mfa.webauthn.internal.auth import begin_authentication
from allauth.mfa.webauthn.views import LoginWebAuthnView
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.generic import FormView

from accounts import ways_in
from accounts.decorators import SignedInRequest
from accounts.limits import address_of
from accounts.models import User
from accounts.second_factor import factors, forms, passkeys, proof
from accounts.sign_in_limits import SIGN_INS


class _AskingView(FormView[Any]):
    """Takes a code or a passkey, on one page."""

    code_form: type[forms.CodeForm | forms.CodeAgainForm]
    passkey_form: type[forms.PasskeyForm | forms.PasskeyAgainForm]
    account: User

    @property
    def is_by_passkey(self) -> bool:
        return "credential" in self.request.POST

    def get_form(self, form_class: object = None) -> Any:
        chosen = self.passkey_form if self.is_by_passkey else self.code_form
        return chosen(**self.get_form_kwargs() | {"user": self.account})

    def form_invalid(self, form: Any) -> HttpResponse:
        if not self.is_by_passkey:
            return super().form_invalid(form)
        messages.error(self.request, forms.PASSKEY_REFUSED)
        return redirect(self.request.get_full_path())

    def factor_in(self, form: Any) -> Any:
        return form.cleaned_data["credential"] if self.is_by_passkey else form.authenticator

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        types = set(factors.of(self.account).values_list("type", flat=True))
        if factors.Type.WEBAUTHN in types and passkeys.work_for(self.request):
            kwargs["passkey_options"] = begin_authentication(self.account)
        return super().get_context_data(account=self.account, types=types, **kwargs)


class SecondStepView(_AskingView):
    """allauth's own page turns away whoever is signed in, and so every guest."""

    template_name = "mfa/authenticate.html"
    code_form, passkey_form = forms.CodeForm, forms.PasskeyForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.stage = LoginStageController.enter(request, AuthenticateStage.key)
        account = self.stage and self.stage.login.user
        if not (account and account.is_active and factors.has_any(account)):
            messages.error(request, _("That sign-in has run out. Start again."))
            return redirect("account_login")
        if "cancel" in request.POST:
            cancelled: HttpResponse = self.stage.abort()
            return cancelled
        self.account = account
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        form.save()
        signed_in: HttpResponse = self.stage.exit()
        proof.note(self.request, self.factor_in(form))  # Only now, as a guest gets a new session.
        return signed_in


class ConfirmView(_AskingView, ReauthenticateView):
    template_name = "mfa/reauthenticate.html"
    code_form, passkey_form = forms.CodeAgainForm, forms.PasskeyAgainForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        assert isinstance(request.user, User)
        self.account = request.user
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        proof.note(self.request, self.factor_in(form))
        return super().form_valid(form)


class PasskeySignInView(LoginWebAuthnView):
    form_class = forms.PasskeySignInForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not passkeys.work_for(request):
            raise Http404
        if not SIGN_INS.spend(address_of(request)):  # Even a GET, which stores a challenge.
            return render(request, "429.html", status=429)
        return super().dispatch(request, *args, **kwargs)

    def form_invalid(self, form: Any) -> HttpResponse:
        messages.error(self.request, forms.PASSKEY_REFUSED)
        page = reverse("account_login", query={"admin": 1} if ways_in.required_provider() else None)
        return redirect(passthrough_next_redirect_url(self.request, page, "next"))

    def form_valid(self, form: Any) -> HttpResponse:
        response, passkey = super().form_valid(form), form.cleaned_data["credential"]
        if self.request.user == passkey.user:
            proof.note(self.request, passkey)
        return response


def no_password(request: SignedInRequest) -> HttpResponse:
    """For an account with nothing to confirm by, as after a change of provider."""
    return render(request, "account/no_password.html")
