"""What happens to a person's data when they sign up, in or out, or delete their account.

- A guest who signs up keeps their row. One who signs in, or resets a password, is merged into
  that account with their seats, matches, sanctions and bars, and their avatar if it has none.
- Either signs out the guest's other devices, which have never shown the account's password.
- A guest who signs out of their last device can never return, so they leave their rooms. Their
  matches stay.
- A browser remembers who signed out of it or was deleted in it. It stays barred from their rooms,
  a new guest or account made in it takes on their sanctions, and under a ban it can only sign in.
  Its guest takes on their later ones too. An existing account takes on none, as a browser may be
  shared.
"""

from functools import cache

from django.contrib.auth import login, logout
from django.db import transaction
from django.http import HttpRequest

from accounts import browser, devices, erasure, sessions
from accounts.guests import create_guest, current_guest, current_user
from accounts.models import FormerName, Ignore, Sanction, User
from accounts.names import ANONYMOUS
from accounts.signals import bans_carried_over, guest_signed_in, user_changed, user_leaving


def sign_in_as_guest(request: HttpRequest, nickname: str) -> User:
    guest = create_guest(nickname)
    take_on_sanctions(request, guest)
    guest.formerly.set(User.objects.filter(pk__in=browser.former_users(request)))
    login(request, guest)
    return guest


def sign_in_by_other_device(request: HttpRequest, user: User, *, keep_guest: bool) -> None:
    """Sign in on the word of another of the user's devices, in place of whoever is here."""
    if keep_guest and current_guest(request):
        merge_guest(request, user)
        request.session.flush()
    else:
        logout(request)  # Even a visitor's session may hold half of a sign-in.
    login(request, user)  # Not allauth's, as no credential was checked.
    request.session[sessions.BY_OTHER_DEVICE] = True
    user_changed.send(User, user=user)


def take_on_sanctions(request: HttpRequest, newcomer: User) -> None:
    for each in Sanction.objects.in_force().filter(user__in=browser.former_users(request)):
        each.copy_to(newcomer)


def ban_on(request: HttpRequest) -> Sanction | None:
    user = current_user(request)
    users = [user.pk] if user else browser.former_users(request)
    return Sanction.objects.bans().filter(user__in=users).first() if users else None


@transaction.atomic
def merge_guest(request: HttpRequest, user: User) -> None:
    if (guest := current_guest(request)) is None:
        return
    if guest.avatar and not user.avatar:
        user.avatar = guest.avatar
        user.save(update_fields=["avatar"])
    guest_signed_in.send(User, guest=guest, user=user)
    devices.sign_out_others(guest, request)
    guest.sanctions.filter(copy_of=None).update(user=user)  # Copies belong to the browser.
    _merge_ignores(guest, user)
    FormerName.of(guest).save()
    guest.former_names.update(user=user, guest_id=guest.pk)
    guest.delete()


def _merge_ignores(guest: User, user: User) -> None:
    """Move mutes and blocks to the account. Where both concern one person, a block wins."""
    blocked, blockers = guest.ignores.filter(blocks=True), guest.ignored_by.filter(blocks=True)
    user.ignores.filter(other__in=blocked.values("other")).update(blocks=True)
    user.ignored_by.filter(user__in=blockers.values("user")).update(blocks=True)
    guest.ignores.exclude(other=user).exclude(other__ignored_by__user=user).update(user=user)
    guest.ignored_by.exclude(user=user).exclude(user__ignores__other=user).update(other=user)


def signed_out(request: HttpRequest, user: User) -> None:
    browser.remember(request, user.pk)
    if user.is_guest and devices.forget_own(user, request):
        user_leaving.send(User, user=user)


@transaction.atomic
def delete(request: HttpRequest, user: User) -> None:
    user_leaving.send(User, user=user)
    logout(request)

    @cache
    def get_placeholder() -> User:
        """A blank user takes over their bans, so that deleting an account lifts none."""
        placeholder = create_guest(ANONYMOUS)
        browser.remember(request, placeholder.pk)
        return placeholder

    sanctions, blocks = user.sanctions.in_force(), Ignore.objects.filter(other=user, blocks=True)
    if sanctions or blocks or user.barred_from.exists():
        sanctions.update(user=get_placeholder())
        blocks.update(other=get_placeholder())
        get_placeholder().barred_from.set(user.barred_from.all())
    bans_carried_over.send(User, user=user, get_placeholder=get_placeholder)
    erasure.erase_names(user)
    User.objects.filter(pk=user.pk).delete()
