"""The second factors that an account has, and who must have one."""

from allauth.mfa.models import Authenticator
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.log_wording import LogKind
from accounts.models import ModeratorAction, User
from accounts.moderation import search_text
from accounts.signals import device_signed_out

Type = Authenticator.Type


def of(user: User) -> QuerySet[Authenticator]:
    return Authenticator.objects.filter(user=user).order_by("pk")


def passkeys_of(user: User) -> QuerySet[Authenticator]:
    return of(user).filter(type=Type.WEBAUTHN)


def has_any(user: User) -> bool:
    """Recovery codes only stand in for another factor."""
    return of(user).exclude(type=Type.RECOVERY_CODES).exists()


def is_required_of(user: User) -> bool:
    return user.is_staff and settings.SITE_URL.startswith("https://")


def require_resettable_password(user: User) -> None:
    """Whoever held the link could otherwise set up the first factor, and open the admin with it."""
    if is_required_of(user) and not has_any(user):
        raise PermissionDenied(
            _(
                "A link can’t reset the password of staff who have no two-step sign-in. "
                "Ask whoever runs this site to set a new one."
            )
        )


@transaction.atomic
def reset(user: User) -> None:
    """Remove them all, and sign out every device, as the lost one may be signed in."""
    of(user).delete()
    for session in Session.objects.filter(device__user=user):
        device_signed_out.send(User, user=user, session_key=session.session_key)
        session.delete()
    kind = LogKind.RESET_SECOND_FACTOR
    facts: dict[str, object] = {"person": user.for_log}
    action = search_text(kind.value, facts)
    ModeratorAction.objects.create(moderator="—", kind=kind, facts=facts, action=action)


def export(user: User) -> list[dict[str, object]]:
    """Never a secret, as any of the user's devices can download this."""
    return [
        {
            "type": each.type,
            "name": each.data.get("name", ""),
            "added_at": each.created_at,
            "last_used_at": each.last_used_at,
        }
        for each in of(user)
    ]
