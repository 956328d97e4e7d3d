"""allauth's forms, with the site's words and limits."""

from typing import Any

from allauth.account import forms as account_forms
from allauth.core import context
from allauth.mfa.base import forms as code_forms
from allauth.mfa.totp import forms as app_forms
from allauth.mfa.totp.internal.auth import SECRET_SESSION_KEY
from allauth.mfa.webauthn import forms as passkey_forms
from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.limits import Limit
from accounts.second_factor import factors, passkeys

WRONG_CODES = Limit("second-factor-codes", most=8, seconds=300)
WRONG_CODES_IN_A_DAY = Limit("second-factor-codes-daily", most=30, seconds=24 * 3600)
LONGEST_CREDENTIAL = 20_000  # Characters. A real one has a few thousand at most.
PASSKEY_REFUSED = gettext_lazy("That passkey didn’t work here. Try again, or use another way.")


def _code_field(label: Any) -> forms.CharField:
    attributes = {"autocomplete": "one-time-code", "inputmode": "numeric", "class": "code-input"}
    return forms.CharField(label=label, max_length=20, widget=forms.TextInput(attributes))


class _LimitedCodeForm(code_forms.BaseAuthenticateForm):
    code = _code_field(gettext_lazy("Code"))

    def clean_code(self) -> str:
        """A try counts as wrong until it succeeds, so that many at once can't pass the limit."""
        # By factor, so that a new password lifts no lock, and `reset_second_factor` does.
        lock = factors.of(self.user).values_list("pk", flat=True).first()
        if not WRONG_CODES.spend(lock):
            raise ValidationError(_("Too many wrong codes. Try again in five minutes."))
        if not WRONG_CODES_IN_A_DAY.spend(lock):
            raise ValidationError(_("Too many wrong codes. Try again tomorrow."))
        code = super().clean_code()
        WRONG_CODES.refund(lock)
        WRONG_CODES_IN_A_DAY.refund(lock)
        return code


class CodeForm(_LimitedCodeForm, code_forms.AuthenticateForm):
    pass


class CodeAgainForm(_LimitedCodeForm, code_forms.ReauthenticateForm):
    pass


class CredentialField(forms.JSONField):
    """A browser's answer to a challenge. static/js/passkeys.js sends it as a button's value."""

    widget = forms.HiddenInput

    def to_python(self, value: str | None) -> Any:
        if value and (len(value) > LONGEST_CREDENTIAL or value.count("[") + value.count("{") > 100):
            raise ValidationError(PASSKEY_REFUSED)
        credential = super().to_python(value)
        if not isinstance(credential, dict):
            raise ValidationError(PASSKEY_REFUSED)
        return credential


class PasskeyForm(passkey_forms.AuthenticateWebAuthnForm):
    credential = CredentialField()


class PasskeyAgainForm(passkey_forms.ReauthenticateWebAuthnForm):
    credential = CredentialField()


class PasskeySignInForm(passkey_forms.LoginWebAuthnForm):
    credential = CredentialField()


class AddPasskeyForm(passkey_forms.AddWebAuthnForm):
    name = forms.CharField(
        label=gettext_lazy("A name for it"),
        help_text=gettext_lazy("Such as the device or password manager that will keep it."),
        max_length=40,
        required=False,
    )
    credential = CredentialField()

    def clean(self) -> dict[str, Any]:
        if factors.passkeys_of(self.user).count() >= passkeys.MOST:
            raise ValidationError(_("That’s a lot of passkeys. Remove one first."))
        try:
            if "credential" in self.cleaned_data:
                return super().clean()
        except ValidationError:  # allauth would call it a wrong code.
            pass
        raise ValidationError(PASSKEY_REFUSED)


class AddAppForm(app_forms.ActivateTOTPForm):
    code = _code_field(gettext_lazy("The code that the app then shows"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Keep the key across a reload, which a phone may do while its owner is in the app."""
        session = context.request.session
        begun = session.get(SECRET_SESSION_KEY)
        super().__init__(*args, **kwargs)
        if begun:
            self.secret = session[SECRET_SESSION_KEY] = begun


class PasswordAgainForm(account_forms.ReauthenticateForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password"].label = _("Your password")
        self.fields["password"].widget.attrs.pop("placeholder", None)
        self.fields["password"].help_text = ""  # allauth offers a reset even with no mail.
