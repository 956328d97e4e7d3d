"""Who may have which name, and changing one. docs/reference.md states the limits."""

from collections.abc import Iterable
from datetime import timedelta

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.dates import spell_out
from accounts.models import FormerName, Sanction, SiteSwitches, User
from accounts.names import clean_name, validate_username_characters
from accounts.signals import choosing_nickname, user_changed

WAIT = timedelta(days=30)


def is_reserved(name: str, besides: User | None = None) -> bool:
    """Whether it looks like a username that another account has or had."""
    own = [besides.pk] if besides else []
    former = FormerName.objects.usernames().like(name).exclude(user__in=own)
    return User.registered_as(name).exclude(pk__in=own).exists() or former.exists()


def require_not_removed(name: str, user_ids: Iterable[int]) -> None:
    """Refuse a name that a moderator took from any of these users."""
    removed = FormerName.objects.filter(user__in=user_ids, changed_by=FormerName.By.MODERATOR)
    if removed.like(name).exists():
        raise ValidationError(_("A moderator removed that name, so choose another."))


def obstacle(user: User) -> str:
    """Say why they can't change their name just now, or return "" if they can."""
    # A name would be a way round a mute.
    if user.sanctions.in_force().exclude(kind=Sanction.Kind.WARNING).exists():
        return _("You can’t change your name while you are muted or banned.")
    recent = user.former_names.filter(guest_id=None, changed_at__gt=timezone.now() - WAIT)
    last = recent.exclude(changed_by="").first()
    if last is None or last.changed_at is None:
        return ""
    if last.changed_by == FormerName.By.MODERATOR:
        words = _("A moderator changed your name. You can change it from %(time)s.")
    else:
        words = _("You can change your name again from %(time)s.")
    return words % {"time": spell_out(last.changed_at + WAIT)}


def change_own(user: User, typed: str) -> None:
    """Give them the name, or raise `ValidationError`. Asking for the one they have does nothing."""
    if typed == user.name:  # It may be one that the rules would now refuse.
        return
    name = clean_name(typed)
    with transaction.atomic():
        SiteSwitches.lock()
        same = User.objects.filter(pk=user.pk, is_guest=user.is_guest)
        if not same.select_for_update(no_key=True):  # They signed up or in, in another tab.
            raise PermissionDenied(_("That form went stale"))
        user.refresh_from_db()
        if name == user.name:
            return
        _validate_change(user, name)
        store(user, name, FormerName.By.PLAYER)
    # After the commit, as a room that is writing a row about them waits for a new username's lock.
    user_changed.send(User, user=user)


def _validate_change(user: User, name: str) -> None:
    if reason := obstacle(user):
        raise ValidationError(reason)
    if not user.is_guest:
        validate_username_characters(name)
    require_not_removed(name, [user.pk])
    if is_reserved(name, besides=user):
        raise ValidationError(_("That name is taken."))
    if user.is_guest:
        choosing_nickname.send(User, user=user, name=name)


def store(user: User, name: str, by: FormerName.By) -> None:
    """Save a name that was checked under `SiteSwitches.lock`, and keep the one before it."""
    FormerName.of(user, changed_by=by).save()
    field = "nickname" if user.is_guest else "username"
    setattr(user, field, name)
    user.save(update_fields=[field, "name_key", "shape_key"])
