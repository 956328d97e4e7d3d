"""Fits django-allauth to a site where guests are users too."""

from email.utils import formataddr, parseaddr
from typing import Any

from allauth.account.internal.flows.login import clear_authentication_records
from allauth.account.models import EmailAddress
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import addresses, outbox, renaming, ways_in
from accounts.guests import current_guest
from accounts.identity import merge_guest
from accounts.limits import address_of
from accounts.models import Invitation, SiteSwitches, User
from accounts.names import validate_username
from accounts.second_factor.adapters import ReauthenticatingAdapter
from accounts.sign_in_limits import FAILURES_BY_ADDRESS, FAILURES_BY_NAME, lock_of
from accounts.signals import user_changed
from accounts.text import tidy


class AccountAdapter(ReauthenticatingAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        switches, key = SiteSwitches.current(), request.GET.get("invitation", "")
        is_invited = Invitation.objects.good_for(key).exists()
        return switches.offers_sign_up or (switches.sign_ups and is_invited)

    def new_user(self, request: HttpRequest) -> User:
        """A guest who signs up keeps their row, and with it their seats and history."""
        user = current_guest(request) or User()
        user.is_guest, user.nickname = False, ""
        return user

    def authenticate(self, request: HttpRequest, **credentials: Any) -> AbstractBaseUser | None:
        """A try counts as failed until it succeeds, so that many at once can't pass the limit."""
        address, lock = address_of(request), lock_of(credentials.get("username", ""))
        if not FAILURES_BY_ADDRESS.spend(address):
            raise self.validation_error("too_many_login_attempts")
        if not FAILURES_BY_NAME.spend(lock):
            FAILURES_BY_ADDRESS.refund(address)  # No password was tried.
            raise self.validation_error("too_many_login_attempts")
        if user := super().authenticate(request, **credentials):
            FAILURES_BY_ADDRESS.refund(address)
            FAILURES_BY_NAME.refund(lock)
        return user

    def login(self, request: HttpRequest, user: AbstractBaseUser) -> None:
        assert isinstance(user, User)
        merge_guest(request, user)
        super().login(request, user)
        user_changed.send(User, user=user)

    def pre_login(self, request: HttpRequest, user: Any, **kwargs: Any) -> HttpResponse | None:
        by_provider = ways_in.BY_PROVIDER in (kwargs["signal_kwargs"] or ())
        refused = ways_in.refusal(request, user, by_provider=by_provider)
        if refused := refused or super().pre_login(request, user, **kwargs):
            # Or a passkey that was turned away would excuse a later sign-in its second step.
            clear_authentication_records(request)
        return refused

    def clean_username(self, username: str, shallow: bool = False) -> str:
        validate_username(username)
        if renaming.is_reserved(username):
            raise ValidationError(_("That name is taken."))
        return super().clean_username(username, shallow)

    def should_send_confirmation_mail(
        self, request: HttpRequest, email_address: EmailAddress, signup: bool
    ) -> bool:
        return addresses.may_ask(email_address.user, email_address.email)

    def get_email_verification_redirect_url(self, email_address: EmailAddress) -> str:
        return reverse("home")

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        outbox.queue_confirmation(request, emailconfirmation.email_address)

    def get_from_email(self) -> str:
        name, address = parseaddr(super().get_from_email())
        return formataddr((name or tidy(SiteSwitches.current().site_name), address))

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")
