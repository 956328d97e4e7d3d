"""The mails that carry an account's links. Each link is made as its mail is sent."""

from copy import copy
from datetime import timedelta
from typing import Any

from allauth.account import app_settings
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.mail import EmailMessage
from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation
from django.utils.crypto import salted_hmac
from django_tasks import TaskContext, task

from accounts.models import SiteSwitches, User
from config.runtime import mail


class ResetKeys(PasswordResetTokenGenerator):
    """As allauth's for one address, but blind to its case, which confirming it changes."""

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        user = copy(user)
        user.email = user.email.lower()
        return f"{super()._make_hash_value(user, timestamp)}{user.email}"

    def state_of(self, user: User) -> str:
        """Changes with whatever would void a link, and opens nothing itself."""
        return salted_hmac(__name__, self._make_hash_value(user, 0)).hexdigest()


def queue_resets(request: HttpRequest, users: list[User]) -> None:
    """An address with no account queues one too, or the wait or an error would give it away."""
    for user in users or [User(pk=0)]:
        send_reset.enqueue(user.pk, ResetKeys().state_of(user), *_origin_and_language(request))


def queue_confirmation(request: HttpRequest, address: EmailAddress) -> None:
    send_confirmation.enqueue(address.pk, *_origin_and_language(request))


@task(queue_name="mail", takes_context=True)
def send_reset(context: TaskContext, user_id: int, state: str, origin: str, language: str) -> None:
    user, keys = User.objects.filter(pk=user_id, is_active=True).first(), ResetKeys()
    if user and keys.state_of(user) == state:
        key = {"uidb36": user_pk_to_url_str(user), "key": keys.make_token(user)}
        link = origin + reverse("account_reset_password_from_key", kwargs=key)
        message = _write("password_reset_key", user, user.email, language, password_reset_url=link)
        mail.send(context, message, timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT))


@task(queue_name="mail", takes_context=True)
def send_confirmation(context: TaskContext, address_id: int, origin: str, language: str) -> None:
    if row := EmailAddress.objects.filter(pk=address_id, verified=False).first():
        link = origin + reverse("account_confirm_email", args=[EmailConfirmationHMAC(row).key])
        message = _write("email_confirmation", row.user, row.email, language, activate_url=link)
        useful_for = timedelta(days=app_settings.EMAIL_CONFIRMATION_EXPIRE_DAYS)
        mail.send(context, message, useful_for, is_known=False)


def _origin_and_language(request: HttpRequest) -> tuple[str, str]:
    origin = request.build_absolute_uri("/").removesuffix("/")
    return origin, translation.get_language() or settings.LANGUAGE_CODE


def _write(template: str, user: User, to: str, language: str, **link: str) -> EmailMessage:
    """In the account's language, or else in that of whoever asked."""
    values = {"user": user, "site_name": SiteSwitches.current().site_name, **link}
    with translation.override(user.language or language):
        return get_adapter().render_mail(f"account/email/{template}", to, values)
