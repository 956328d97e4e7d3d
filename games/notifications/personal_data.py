"""A person's notifications in their export, and when their guest signs in to an account."""

from django.db.models import Exists, OuterRef, Q

from accounts.models import Ignore, User
from games.notifications import kinds
from games.notifications.models import Notification, Preferences
from games.notifications.push import subscriptions
from games.notifications.services import storing

_OF_A_NOTICE = "kind", "path", "facts", "created_at", "read_at", "is_cleared", "is_mailed"
_PREFERENCES = "time_zone", "language", "quiet_from", "quiet_until", "is_unsubscribed", "mailed_at"


def export(user: User) -> dict[str, object]:
    stored = Preferences.objects.filter(user=user).first()
    return {
        "notifications": [
            {name: getattr(each, name) for name in _OF_A_NOTICE} | {"text": kinds.sentence(each)}
            for each in user.notifications.select_related("sender")
        ],
        "notification_preferences": stored
        and {name: getattr(stored, name) for name in _PREFERENCES}
        | {"choices": list(stored.choices.values("topic", "way", "is_on"))},
        "push_devices": subscriptions.export(user),
    }


def inherit(guest: User, user: User) -> None:
    """Where both have a notice or a choice, the account's stands. Nobody hears from themselves."""
    same = {name: OuterRef(name) for name in ("kind", "about", "occasion")}
    new = guest.notifications.exclude(Exists(user.notifications.filter(**same)))
    new.exclude(sender=user).update(user=user)
    guest.notifications_caused.exclude(user=user).update(sender=user)
    storing.clear_replaced(user.notifications.all())

    both = [guest.pk, user.pk]  # Their mutes and blocks are merged after this.
    ignored = Ignore.objects.filter(user__in=both).values("other")
    ignoring = Ignore.objects.filter(other__in=both).values("user")
    unwanted = Q(user=user, sender__in=ignored) | Q(sender=user, user__in=ignoring)
    Notification.objects.filter(unwanted).clear()

    if theirs := Preferences.objects.filter(user=guest).first():
        _inherit_preferences(theirs, user)


def _inherit_preferences(guests: Preferences, user: User) -> None:
    surroundings = {"time_zone": guests.time_zone, "language": guests.language}
    own, _is_new = Preferences.objects.get_or_create(user=user, defaults=surroundings)
    if own.quiet_from is None:
        own.quiet_from, own.quiet_until = guests.quiet_from, guests.quiet_until
        own.save(update_fields=["quiet_from", "quiet_until"])
    chosen = own.choices.filter(topic=OuterRef("topic"), way=OuterRef("way"))
    guests.choices.exclude(Exists(chosen)).update(preferences=own)


def forget_sender(user: User) -> None:
    lasting = [key for key, kind in kinds.all_kinds().items() if kind.outlasts_sender]
    user.notifications_caused.exclude(kind__in=lasting).delete()
