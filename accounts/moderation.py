"""What moderators do to people. Each function checks its target and writes the log."""

from collections.abc import Iterable
from datetime import timedelta
from itertools import chain

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth.models import Group, Permission
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet, TextChoices, Value
from django.db.models.functions import Concat
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import renaming
from accounts.log_wording import LogKind
from accounts.models import FormerName, ModeratorAction, Sanction, SiteSwitches, User
from accounts.names import validate_name, validate_username_characters
from accounts.signals import user_banned, user_changed
from config.runtime.hooks import Hook

BOTS_NEVER_SIGN_IN = gettext_lazy(
    "A bot can’t sign in, so it has no email address and can’t be on the staff."
)
DOUBLE_PRESS = timedelta(minutes=1)
GROUP = "Moderators"
_PERMISSIONS = (
    "accounts.view_user",
    "accounts.moderate_user",
    "accounts.view_sanction",
    "accounts.view_moderatoraction",
    "games.view_room",
    "games.moderate_room",
    "games.view_report",
    "games.view_match",
    "games.void_match",
)
MODERATOR_PERMISSIONS = Hook[Iterable[str]]("moderator_permissions")


def record(moderator: User, kind: TextChoices, reason: str = "", /, **facts: object) -> None:
    """Write a log entry. `facts` are the values in the kind's sentence, and must fit in JSON."""
    action = search_text(kind.value, facts)
    ModeratorAction.objects.create(
        moderator=moderator.name, kind=kind, facts=facts, action=action, reason=reason[:300]
    )


def search_text(kind: str, facts: dict[str, object]) -> str:
    return " ".join(_search_terms([kind, facts]))[:400]


def _search_terms(value: object) -> list[str]:
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return [term for part in parts for term in _search_terms(part)]
    return [] if value in (None, "") or isinstance(value, bool) else [str(value)]


def permissions() -> list[str]:
    return list(chain(_PERMISSIONS, *MODERATOR_PERMISSIONS))


def moderators_group() -> Group:
    """Return the Moderators group, after creating it or adding its permissions if need be."""
    group = Group.objects.get_or_create(name=GROUP)[0]
    named = Permission.objects.alias(full=Concat("content_type__app_label", Value("."), "codename"))
    group.permissions.add(*named.filter(full__in=permissions()))
    return group


def admins() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_staff=True, is_active=True, is_guest=False)


def is_last_admin(user: User) -> bool:
    return list(admins().values_list("pk", flat=True)[:2]) == [user.pk]


def staff_besides(user: User) -> QuerySet[User]:
    """Return the other staff who could deal with a complaint about this person."""
    staff = User.objects.with_perm("accounts.moderate_user").filter(is_staff=True)
    return staff.exclude(pk=user.pk).exclude(pk__in=Sanction.objects.bans().values("user"))


def has_authority(moderator: User, user: User) -> bool:
    is_on_staff = user.is_staff or user.is_superuser
    return user != moderator and (moderator.is_superuser or not is_on_staff)


def require_authority(moderator: User, user: User) -> None:
    if user == moderator:
        raise PermissionDenied(_("You can’t moderate yourself."))
    if not has_authority(moderator, user):
        raise PermissionDenied(_("Only an admin can act on a staff account."))


@transaction.atomic
def sanction(
    moderator: User, user: User, kind: str, reason: str, length: timedelta | None
) -> Sanction:
    require_authority(moderator, user)
    user.lock()
    now = timezone.now()
    expires_at = now + length if length and kind != Sanction.Kind.WARNING else None
    for recent in user.sanctions.in_force().filter(created_at__gt=now - DOUBLE_PRESS):
        lasts = recent.expires_at and recent.expires_at - recent.created_at
        if (recent.kind, recent.reason, lasts) == (kind, reason, expires_at and length):
            return recent
    given = user.sanctions.create(kind=kind, reason=reason, created_at=now, expires_at=expires_at)
    if expires_at:
        until = expires_at.isoformat()
        record(moderator, LogKind(f"timed_{kind}"), reason, person=user.for_log, until=until)
    else:
        record(moderator, LogKind(kind), reason, person=user.for_log)
    successors = list(user.successors.filter(is_guest=True))
    for guest in successors:
        given.copy_to(guest)
    signal = user_banned if kind == Sanction.Kind.BAN else user_changed
    for each in (user, *successors):
        signal.send(User, user=each, moderator=moderator)
    return given


@transaction.atomic
def lift(moderator: User, given: Sanction, reason: str) -> None:
    require_authority(moderator, given.user)
    # All of its kind, and their copies, or the person would stay muted though it "is lifted".
    same = given.user.sanctions.in_force().filter(kind=given.kind)
    if given.kind == Sanction.Kind.WARNING:
        same = same.filter(pk=given.pk)
    originals = [each.copy_of_id or each.pk for each in same]
    lifted = Sanction.objects.in_force().filter(Q(pk__in=originals) | Q(copy_of__in=originals))
    people = list(User.objects.filter(sanctions__in=lifted).distinct())
    if not lifted.update(lifted_at=timezone.now()):
        raise PermissionDenied(_("It is already lifted, or has run out."))
    record(moderator, LogKind(f"lifted_{given.kind}"), reason, person=given.user.for_log)
    for user in people:
        user_changed.send(User, user=user)


def rename(moderator: User, user: User, name: str, reason: str) -> None:
    require_authority(moderator, user)
    with transaction.atomic():
        SiteSwitches.lock()
        user.refresh_from_db()  # A guest may have signed up meanwhile.
        if name == user.name:
            return
        validate_name(name)
        if not user.is_guest:
            validate_username_characters(name)
        if User.registered_as(name).exclude(pk=user.pk).exists():
            raise ValidationError(_("A registered player has that name."))
        # One that a moderator removed can be given to someone else, as it may be rightly theirs.
        given_up = FormerName.objects.usernames().filter(changed_by=FormerName.By.PLAYER)
        if given_up.like(name).exclude(user=user).exists():
            raise ValidationError(_("Another player had that name, and it is kept for them."))
        record(moderator, LogKind.RENAMED, reason, person=user.for_log, name=name)
        renaming.store(user, name, FormerName.By.MODERATOR)
    user_changed.send(User, user=user)


def is_moderator(user: User) -> bool:
    return user.is_staff and user.groups.filter(name=GROUP).exists()


@transaction.atomic
def appoint(admin: User, user: User, reason: str) -> None:
    if not admin.is_superuser or user.is_guest:
        raise PermissionDenied(_("Only an admin can appoint a moderator, and not a guest."))
    if user.is_bot:
        raise PermissionDenied(BOTS_NEVER_SIGN_IN)
    if not is_moderator(user):
        user.is_staff = True
        user.save(update_fields=["is_staff"])
        user.groups.add(moderators_group())
        record(admin, LogKind.APPOINTED, reason, person=user.for_log)


@transaction.atomic
def demote(admin: User, user: User, reason: str) -> None:
    require_authority(admin, user)
    if user.is_superuser:
        raise PermissionDenied(_("Change an admin’s rights under “Edit rights and email”."))
    if user.is_staff:
        user.is_staff = False
        user.save(update_fields=["is_staff"])
        user.groups.remove(moderators_group())
        record(admin, LogKind.DEMOTED, reason, person=user.for_log)


def reset_path(moderator: User, user: User, reason: str) -> str:
    """Make a password-reset link, which works for three days or until the password changes."""
    require_authority(moderator, user)
    if user.is_guest:
        raise PermissionDenied(_("A guest has no password."))
    if user.is_bot:
        raise PermissionDenied(_("A bot has no password. Its owner can make it a new token."))
    record(moderator, LogKind.RESET_LINK, reason, person=user.for_log)
    key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return reverse("account_reset_password_from_key", kwargs=key)
