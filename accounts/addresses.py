"""Email addresses. Anyone can type any address, so a new one counts only once it is confirmed.

`User.email` is where reset links go. allauth puts an address there when its link is followed, and
until then it waits as an `EmailAddress`. One that an admin or an earlier release put there
counts as it is, and its owner is asked to confirm it.
"""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction

from accounts.limits import Limit
from accounts.models import User
from accounts.sign_in_limits import digest

CONFIRMATIONS_BY_USER = Limit("confirmations-by-user", most=10, seconds=3600)
CONFIRMATIONS_BY_EMAIL = Limit("confirmations-by-email", most=5, seconds=3600)


def users_at(email: str) -> list[User]:
    """Return the active users at an address. `iexact` alone would also match look-alikes."""
    found = User.objects.filter(email__iexact=email, is_active=True)
    return [user for user in found if user.email.lower() == email.lower()]


def unconfirmed(user: User) -> str:
    """Return the address that the user is asked to confirm, or an empty string."""
    known = dict(EmailAddress.objects.filter(user=user).values_list("email", "verified"))
    current = user.email.lower()
    waiting = next((email for email in known if email != current), "")
    return waiting or ("" if known.get(current) else current)


@transaction.atomic
def choose(user: User, email: str) -> None:
    """Set a new address. The old one holds until that is confirmed, if the site sends mail."""
    user.lock()
    if not email or (email != user.email.lower() and not settings.EMAIL_ENABLED):
        user.email = ""
        user.save(update_fields=["email"])
    keep_only(user, email)
    if email:
        EmailAddress.objects.get_or_create(user=user, email=email)


def keep_only(user: User, *waiting: str) -> None:
    """Delete every address but the current one and `waiting`, which voids their links."""
    EmailAddress.objects.filter(user=user).exclude(
        email__in=[user.email.lower(), *waiting]
    ).delete()


def void_links(user: User) -> None:
    """Void pending confirmation links, as whoever knew an old password may hold one.

    If the account's only address is unconfirmed, it is stored again as a new row with a new link.
    """
    waiting = "" if user.email else unconfirmed(user)
    keep_only(user)
    if waiting:
        EmailAddress.objects.create(user=user, email=waiting)


def may_ask(user: User, email: str) -> bool:
    """Count a confirmation mail and say if it may be sent, so that nobody floods an inbox."""
    return (
        settings.EMAIL_ENABLED
        and CONFIRMATIONS_BY_USER.spend(user.pk)
        and CONFIRMATIONS_BY_EMAIL.spend(digest(email))
    )
