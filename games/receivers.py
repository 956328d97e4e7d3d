"""What the games do when an account changes."""

from typing import Any

from django.apps import AppConfig
from django.apps import apps as global_apps
from django.apps.registry import Apps
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import connection
from django.db.models.signals import post_delete, post_migrate, post_save
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.erasure import Aliases
from accounts.models import SiteSwitches, User
from accounts.signals import (
    choosing_nickname,
    guest_signed_in,
    names_erased,
    password_changed,
    user_banned,
    user_changed,
    user_leaving,
)
from games import broadcast, quotas
from games.bots import installing
from games.models import BotProfile, Player
from games.moderation.services import interventions, reports
from games.rooms.services import changes, last_rules, people
from games.signals import rooms_changing


def _lock_in_order(*users: User) -> None:
    if connection.in_atomic_block:  # Otherwise no lock outlasts its own step.
        rooms_changing.send(User, users=users)


@receiver(guest_signed_in)
def inherit_from_guest(guest: User, user: User, **kwargs: Any) -> None:
    _lock_in_order(guest, user)
    people.inherit(guest, user)
    last_rules.inherit(guest, user)
    quotas.inherit(guest, user)


@receiver(choosing_nickname)
def refuse_name_of_neighbour(user: User, name: str, **kwargs: Any) -> None:
    rooms = user.memberships.filter(room__is_closed=False).values("room")
    neighbours = User.objects.filter(memberships__room__in=rooms).exclude(pk=user.pk)
    if neighbours.filter(User.looks_like(name)).exists():
        raise ValidationError(_("Someone in one of your rooms has that name."))


@receiver(user_changed)
def redraw_rooms(user: User, **kwargs: Any) -> None:
    _lock_in_order(user)
    for each in (user, *user.bots.all()):  # A bot's label has its owner's name.
        people.redraw_rooms(each)


@receiver(user_leaving)
def show_out(user: User, **kwargs: Any) -> None:
    _lock_in_order(user)
    for each in (*user.bots.all(), user):
        people.leave_all_rooms(each)
        people.redraw_rooms(each)


@receiver(names_erased)
def erase_names(user: User, aliases: Aliases, **kwargs: Any) -> None:
    reports.erase_names(user, aliases)
    # A guest who signed in to an account at the same table left a seat under their nickname.
    beside = Player.objects.filter(match__in=user.plays.values("match"), user=None, bot="")
    beside.filter(label__in=aliases.guest_names).update(label="")


@receiver(user_banned)
def throw_out(user: User, moderator: User, **kwargs: Any) -> None:
    _lock_in_order(user)
    interventions.require_no_stake_against(moderator, user)
    for each in (*user.bots.all(), user):
        people.leave_all_rooms(each, by_staff=True)
        people.redraw_rooms(each)


@receiver(post_migrate)
def install_bots(app_config: AppConfig, apps: Apps = global_apps, **kwargs: Any) -> None:
    if app_config.label == "games" and "installedopponent" in apps.all_models["games"]:
        installing.install_opponents()


@receiver(post_save, sender=SiteSwitches)
@receiver([post_save, post_delete], sender=BotProfile)
def apply_settings(**kwargs: Any) -> None:
    changes.redraw_all()


@receiver(password_changed)
def close_sockets_of_user(user: User, **kwargs: Any) -> None:
    broadcast.send_on_commit("user_signed_out", user=user.pk)


@receiver(user_banned)
def close_sockets_of_pages(user: User, **kwargs: Any) -> None:
    """Those to rooms close as the user is thrown out."""
    broadcast.send_on_commit("user_banned", user=user.pk)


@receiver(post_delete, sender=Session)
def close_sockets_of_session(instance: Session, **kwargs: Any) -> None:
    """A socket stays signed in after its session ends, unless it is told."""
    if instance.expire_date > timezone.now():  # Expired ones are tidied by the thousand.
        broadcast.send_on_commit(
            "session_ended", session=broadcast.session_digest(instance.session_key)
        )
