"""What moderators do to people. Each function checks its target and writes the log."""

from datetime import timedelta

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import ModeratorAction, Sanction, User
from accounts.signals import user_banned, user_changed

GROUP = "Moderators"
PERMISSIONS = (
    "accounts.view_user",
    "accounts.moderate_user",
    "accounts.view_sanction",
    "accounts.view_moderatoraction",
    "games.view_room",
    "games.moderate_room",
    "games.view_report",
)


def record(moderator: User, action: str, reason: str = "") -> None:
    ModeratorAction.objects.create(
        moderator=moderator.name, action=action[:400], reason=reason[:300]
    )


def require_authority(moderator: User, user: User) -> None:
    if user == moderator:
        raise PermissionDenied("You can’t moderate yourself.")
    if (user.is_staff or user.is_superuser) and not moderator.is_superuser:
        raise PermissionDenied("Only an admin can act on a staff account.")


@transaction.atomic
def sanction(
    moderator: User, user: User, kind: str, reason: str, length: timedelta | None
) -> Sanction:
    require_authority(moderator, user)
    expires_at = timezone.now() + length if length else None
    given = user.sanctions.create(kind=kind, reason=reason, expires_at=expires_at)
    until = f"{expires_at:%Y-%m-%d %H:%M} UTC" if expires_at else "lifted"
    record(moderator, f"Gave {user.described} a {kind}, until {until}", reason)
    (user_banned if kind == Sanction.Kind.BAN else user_changed).send(User, user=user)
    return given


@transaction.atomic
def lift(moderator: User, given: Sanction, reason: str) -> None:
    require_authority(moderator, given.user)
    given.lifted_at = timezone.now()
    given.save(update_fields=["lifted_at"])
    record(moderator, f"Lifted the {given.kind} of {given.user.described}", reason)
    user_changed.send(User, user=given.user)


@transaction.atomic
def rename(moderator: User, user: User, name: str, reason: str) -> None:
    require_authority(moderator, user)
    record(moderator, f"Renamed {user.described} to {name}", reason)
    setattr(user, "nickname" if user.is_guest else "username", name)
    user.save()
    user_changed.send(User, user=user)


def reset_path(moderator: User, user: User, reason: str) -> str:
    """allauth's own reset link, which dies when the password changes or after three days."""
    require_authority(moderator, user)
    if user.is_guest:
        raise PermissionDenied("A guest has no password.")
    record(moderator, f"Made a password-reset link for {user.described}", reason)
    key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return reverse("account_reset_password_from_key", kwargs=key)
