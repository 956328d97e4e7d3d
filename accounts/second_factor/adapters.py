"""Fits allauth's second factors, and its way of asking who someone is again, to this site."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.mfa.adapter import DefaultMFAAdapter
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.guests import current_user
from accounts.models import SiteSwitches, User
from accounts.second_factor import factors, passkeys, proof


class ReauthenticatingAdapter(DefaultAccountAdapter):
    """The part of the account adapter that is behind allauth's `reauthentication_required`."""

    def get_reauthentication_methods(
        self, user: AbstractBaseUser | AnonymousUser
    ) -> list[dict[str, str]]:
        if not isinstance(user, User) or user.is_guest:
            return []
        route = proof.route_for(user)
        return [{"id": route, "description": _("Confirm that it’s you"), "url": reverse(route)}]

    def is_reauthentication_required(self, *, app: str, **kwargs: Any) -> bool:
        """allauth counts neither a sign-in nor a provider's word, which is all that some have."""
        user = current_user(self.request)
        is_fresh = user and not user.is_guest and proof.is_fresh(self.request, user)
        return not is_fresh and super().is_reauthentication_required(app=app, **kwargs)


class MFAAdapter(DefaultMFAAdapter):
    """Apps and passkey managers list the site's name and the username."""

    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": gettext_lazy("That code isn’t right, or has been used."),
        "cannot_generate_recovery_codes": gettext_lazy(
            "Add a passkey or an authenticator app first."
        ),
    }

    def get_totp_issuer(self) -> str:
        return str(SiteSwitches.current().site_name)

    def get_totp_label(self, user: AbstractBaseUser) -> str:
        return user.get_username()

    def get_public_key_credential_rp_entity(self) -> dict[str, str]:
        return {"id": passkeys.host_of(self.request), "name": self.get_totp_issuer()}

    def get_public_key_credential_user_entity(self, user: AbstractBaseUser) -> dict[str, Any]:
        return super().get_public_key_credential_user_entity(user) | {"name": user.get_username()}

    def generate_authenticator_name(self, user: AbstractBaseUser, *args: Any, **kwargs: Any) -> str:
        assert isinstance(user, User)
        return _("Passkey %(number)d") % {"number": factors.passkeys_of(user).count() + 1}
