from functools import cached_property
from typing import Any

import regex
from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from allauth.core import context as allauth_context
from django import forms
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.validators import ProhibitNullCharactersValidator
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import addresses, browser, outbox, renaming, ways_in
from accounts.guests import current_guest, current_user
from accounts.identity import sign_in_as_guest
from accounts.limits import NEW_GUESTS, address_of
from accounts.models import FormerName, Invitation, SiteSwitches, User
from accounts.names import MAX_CODE_POINTS, clean_name
from accounts.second_factor.guards import require_fresh_proof


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


class SignupForm(allauth_forms.SignupForm):
    needs_invitation = True  # While sign-up is by invitation.

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # allauth's length check would quote the column's limit, and not the one for names.
        self.fields["username"].validators = [ProhibitNullCharactersValidator()]
        # A browser counts UTF-16 units, of which a code point may take two.
        self.fields["username"].widget.attrs["maxlength"] = 2 * MAX_CODE_POINTS
        self.fields["username"].help_text = _("Other players see this. No spaces.")
        if guest := current_guest(allauth_context.request):
            self.fields["username"].initial = regex.sub(r"\W+", "_", guest.name).strip("_")
        self.fields["email"].help_text = _(
            "Used only to reset your password, and for notifications that you can turn off."
        )
        if not settings.EMAIL_ENABLED:
            self.fields["email"].widget = forms.HiddenInput()
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")

    def clean_username(self) -> str:
        self.cleaned_data["username"] = clean_name(self.cleaned_data["username"])
        request = allauth_context.request
        guest, former = current_guest(request), browser.former_users(request)
        renaming.require_not_removed(
            self.cleaned_data["username"], [*former, guest.pk] if guest else former
        )
        return super().clean_username()

    def save(self, request: HttpRequest) -> Any:
        # allauth would hash it inside the transaction, which on SQLite holds up every move.
        password = make_password(self.cleaned_data.pop("password1"))
        with transaction.atomic():
            switches, guest = SiteSwitches.lock(), current_guest(request)
            if guest and not User.objects.filter(pk=guest.pk, is_guest=True).exists():
                raise PermissionDenied(_("That form went stale"))  # Their other tab was first.
            self.clean_username()  # Someone may have taken it during the hash.
            if switches.by_invitation and self.needs_invitation:
                invitation = Invitation.objects.good_for(request.GET.get("invitation", ""))
                if not invitation.update(used=F("used") + 1):
                    raise PermissionDenied(_("Someone else has just used this invitation."))
            if guest and guest.name != self.cleaned_data["username"]:
                FormerName.of(guest).save()
            user = super().save(request)
            assert isinstance(user, User)
            user.password, user.email = password, ""  # The address waits to be confirmed.
            user.save(update_fields=["password", "email"])
        return user


class LoginForm(allauth_forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password"].help_text = ""  # allauth offers a reset even with no mail.

    def clean_login(self) -> str:
        """Accept any spelling, as keyboards differ over accents and SQLite folds only A to Z."""
        typed = super().clean_login()
        user = User.meant_by(typed)
        return user.username if user else typed


class ResetPasswordForm(allauth_forms.ResetPasswordForm):
    def clean_email(self) -> str:
        """Without allauth's look-up, which finds an account that has merely typed the address."""
        return str(self.cleaned_data["email"])

    def save(self, request: HttpRequest, **kwargs: Any) -> str:
        email = self.clean_email()
        users = addresses.users_at(email.lower())
        outbox.queue_resets(request, [*filter(ways_in.may_have_password, users)])
        return email


class ChangePasswordForm(allauth_forms.ChangePasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.EMAIL_ENABLED:
            self.fields["oldpassword"].help_text = ""


class PlayerForm(forms.Form):
    """The base of every form that leads to a table. It asks a visitor for a nickname."""

    nickname = forms.CharField(
        label=gettext_lazy("Your nickname"),
        widget=forms.TextInput({"autocomplete": "nickname", "dir": "auto", "autofocus": True}),
        error_messages={"required": gettext_lazy("Type a nickname for the other players to see.")},
    )

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(posted(request), **kwargs)
        self.request = request
        if request.user.is_authenticated:
            del self.fields["nickname"]

    @cached_property
    def is_closed(self) -> bool:
        return "nickname" in self.fields and not SiteSwitches.current().guests

    def clean_nickname(self) -> str:
        if self.is_closed:
            raise ValidationError(_("This site isn’t taking guests just now. Sign in to play."))
        nickname = clean_name(self.cleaned_data["nickname"])
        renaming.require_not_removed(nickname, browser.former_users(self.request))
        if renaming.is_reserved(nickname):
            raise ValidationError(_("A registered player has that name. Pick another, or sign in."))
        if not NEW_GUESTS.spend(address_of(self.request)):
            raise ValidationError(_("Too many new guests from your network. Try again in an hour."))
        return nickname

    def player(self) -> User:
        """Return the signed-in user, or else sign the visitor in as a new guest."""
        user = current_user(self.request)
        return user or sign_in_as_guest(self.request, self.cleaned_data["nickname"])


class PasswordCheckForm(forms.Form):
    """The base of forms that ask for the password, so that a borrowed browser can't send them."""

    password = forms.CharField(
        label=gettext_lazy("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, user: User, **kwargs: Any) -> None:
        super().__init__(posted(request), **kwargs)
        self.request, self.user = request, user
        if user.is_guest:
            del self.fields["password"]
        elif not ways_in.uses_password(user):
            require_fresh_proof(request, user)
            del self.fields["password"]

    def clean_password(self) -> None:
        # Through allauth, so that guesses here count against the sign-in limit.
        credentials = {"username": self.user.username, "password": self.cleaned_data["password"]}
        if get_adapter(self.request).authenticate(self.request, **credentials) != self.user:
            raise ValidationError(_("That isn’t your password."))


class NameForm(PasswordCheckForm):
    """`renaming.change_own` checks the name, as it must do so under a lock."""

    name = forms.CharField(
        label=gettext_lazy("New name"),
        # Not "username", or a browser would fill in the old one.
        widget=forms.TextInput(
            {"autocomplete": "off", "dir": "auto", "maxlength": 2 * MAX_CODE_POINTS}
        ),
    )

    field_order = ["name", "password"]

    def __init__(self, request: HttpRequest, user: User) -> None:
        super().__init__(request, user, initial={"name": user.name})
        if not user.is_guest:
            self.fields["name"].help_text = _("Other players see this. No spaces.")


class EmailForm(PasswordCheckForm):
    email = forms.EmailField(
        label=gettext_lazy("Email"),
        max_length=254,
        required=False,
        help_text=gettext_lazy("Leave it empty to remove the address."),
    )

    field_order = ["email", "password"]

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()
