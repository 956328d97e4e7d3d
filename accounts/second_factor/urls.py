"""The names are allauth's, as its views redirect to them."""

from allauth.account.views import ReauthenticateView
from allauth.mfa.recovery_codes import views as codes
from allauth.mfa.totp.views import deactivate_totp
from allauth.mfa.webauthn.views import RemoveWebAuthnView
from django.urls import include, path, reverse_lazy
from django.views.decorators.cache import never_cache

from accounts.decorators import registered_required, unless_registered
from accounts.second_factor import managing, showing
from accounts.second_factor.forms import PasswordAgainForm
from accounts.second_factor.guards import fresh_proof_required as fresh
from accounts.sign_in_limits import SIGN_INS, rate_limited

second_step = never_cache(rate_limited(showing.SecondStepView.as_view(), SIGN_INS))
passkey_sign_in = showing.PasskeySignInView.as_view()
confirm = never_cache(rate_limited(showing.ConfirmView.as_view(), SIGN_INS))
password_again = ReauthenticateView.as_view(form_class=PasswordAgainForm)
remove_passkey = RemoveWebAuthnView.as_view(success_url=reverse_lazy("mfa_index"))

factor_patterns = [
    path("", never_cache(registered_required(managing.overview)), name="mfa_index"),
    path("authenticate/", unless_registered(second_step), name="mfa_authenticate"),
    path("reauthenticate/", registered_required(confirm), name="mfa_reauthenticate"),
    path("app/add/", fresh(managing.AddAppView.as_view()), name="mfa_activate_totp"),
    path("app/remove/", fresh(deactivate_totp), name="mfa_deactivate_totp"),
    path("passkeys/login/", unless_registered(passkey_sign_in), name="mfa_login_webauthn"),
    path("passkeys/add/", fresh(managing.AddPasskeyView.as_view()), name="mfa_add_webauthn"),
    path("passkeys/<id:pk>/remove/", fresh(remove_passkey), name="mfa_remove_webauthn"),
    path("codes/", fresh(codes.view_recovery_codes), name="mfa_view_recovery_codes"),
    path("codes/new/", fresh(codes.generate_recovery_codes), name="mfa_generate_recovery_codes"),
    path("codes/file/", fresh(codes.download_recovery_codes), name="mfa_download_recovery_codes"),
]
urlpatterns = [
    path("2fa/", include(factor_patterns)),
    path("reauthenticate/", registered_required(password_again), name="account_reauthenticate"),
    path("password/none/", registered_required(showing.no_password), name="account_no_password"),
]
