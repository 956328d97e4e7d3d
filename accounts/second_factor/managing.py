"""The pages at which someone sees, adds and removes their factors."""

from typing import Any

from allauth.mfa.totp.views import ActivateTOTPView
from allauth.mfa.webauthn.views import AddWebAuthnView
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from accounts.decorators import SignedInRequest
from accounts.second_factor import factors, forms, passkeys, proof
from accounts.second_factor.guards import ask_for_proof


def overview(request: SignedInRequest) -> HttpResponse:
    user, is_on = request.user, factors.has_any(request.user)
    if is_on and not proof.has_shown_factor(request, user):
        return ask_for_proof(request, user)
    codes = factors.of(user).filter(type=factors.Type.RECOVERY_CODES).first()
    context = {
        "is_on": is_on,
        "passkeys": factors.passkeys_of(user),
        "app": factors.of(user).filter(type=factors.Type.TOTP).first(),
        "codes_left": len(codes.wrap().get_unused_codes()) if codes else 0,
    }
    return render(request, "mfa/index.html", context)


class AddAppView(ActivateTOTPView):
    form_class = forms.AddAppForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        """From an old page, allauth would lead to removing the app."""
        assert request.user.is_authenticated
        if factors.of(request.user).filter(type=factors.Type.TOTP).exists():
            return redirect("mfa_index")
        return super().dispatch(request, *args, **kwargs)


class AddPasskeyView(AddWebAuthnView):
    form_class = forms.AddPasskeyForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not passkeys.work_for(request):
            return redirect("mfa_index")
        return super().dispatch(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        """Ask for one that can sign in by itself, and settle for a key that can't."""
        context = super().get_context_data(**kwargs)
        options = context["js_data"]["creation_options"]
        options["publicKey"]["authenticatorSelection"]["residentKey"] = "preferred"
        return context | {"passkey_options": options}
