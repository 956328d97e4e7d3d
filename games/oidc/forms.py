from contextlib import suppress
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import addresses
from accounts.forms import SignupForm, posted
from accounts.models import User
from games.errors import Refused
from games.oidc import links
from games.oidc.protocol import Identity


class NewcomerForm(SignupForm):
    """The usual sign-up, with its rules for names, guests and invitations, and no password."""

    cleaned_data: dict[str, Any]

    def __init__(self, request: HttpRequest, identity: Identity) -> None:
        super().__init__(posted(request))
        self.identity = identity
        del self.fields["password1"]
        name = self.fields["username"]
        name.initial = self._first_allowed([*identity.names, name.initial or ""])
        self.lacks_suggestion = bool(identity.names) and not name.initial
        if settings.EMAIL_ENABLED:
            self.fields["email"].initial = identity.email
        if settings.OIDC_ONLY:
            self.fields["email"].help_text = _("Used only for notifications that you can turn off.")

    def _first_allowed(self, names: list[str]) -> str:
        for name in names:
            self.cleaned_data = {"username": "_".join(name.split())}
            with suppress(ValidationError):
                if "@" not in name:  # Some providers give an address, which would then be public.
                    return self.clean_username()
        return ""

    @transaction.atomic
    def save(self, request: HttpRequest) -> Any:
        self.cleaned_data["password1"] = None  # Which Django stores as no password.
        user = super().save(request)
        links.link(user, self.identity.subject)
        email = self.identity.email
        if self.identity.is_email_verified and not addresses.users_at(email):
            address = EmailAddress.objects.filter(user=user, email=email).first()
            if address and address.set_verified():
                address.set_as_primary()
                user.refresh_from_db()
        return user


class ClaimForm(forms.Form):
    """A member shows that an account is theirs. An address in common would show nothing."""

    user: User

    def __init__(self, request: HttpRequest, identity: Identity) -> None:
        super().__init__(posted(request))
        self.request, self.identity = request, identity
        self.fields["login"] = forms.CharField(
            label=_("Username"),
            max_length=150,
            widget=forms.TextInput({"autocomplete": "username", "dir": "auto"}),
        )
        self.fields["password"] = forms.CharField(
            label=_("Your password"),
            strip=False,
            widget=forms.PasswordInput({"autocomplete": "current-password"}),
        )

    def clean(self) -> None:
        if self.errors:
            return
        adapter, typed = get_adapter(self.request), self.cleaned_data["login"]
        meant = User.meant_by(typed)
        name, password = meant.username if meant else typed, self.cleaned_data["password"]
        # Through allauth, so that guesses here count against the sign-in limit.
        user = adapter.authenticate(self.request, username=name, password=password)
        if not isinstance(user, User):
            raise adapter.validation_error("username_password_mismatch")
        try:
            links.require_linkable(user, self.identity.subject)
        except Refused as refusal:
            raise ValidationError(str(refusal)) from None
        self.user = user
