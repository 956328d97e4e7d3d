"""Whom a person doesn't see or hear from. Each function is a filter on a field that holds a user.

Requests and invitations are stored whatever stands between two people, and are filtered as they are
read. That is why a sender can't tell a block from silence.
"""

from django.db.models import Q

from accounts.models import Ignore, Sanction, User


def unlisted(user: User, field: str = "pk") -> Q:
    """Those whom this person mutes or blocks, and those who are banned or deactivated."""
    return _among(
        field,
        user.ignores.values("other"),
        Sanction.objects.bans().values("user"),
        User.objects.filter(is_active=False).values("pk"),
    )


def estranged(user: User, field: str = "pk") -> Q:
    """Those with a mute or a block between them and this person, whoever made it."""
    ignored = user.ignores.values("other")
    # Signing out and taking a new nickname gets nobody round a block.
    successors = User.formerly.through.objects.filter(to_user__in=ignored).values("from_user")
    return _among(field, ignored, successors, Ignore.objects.filter(other=user).values("user"))


def cut_off(user: User, field: str = "pk") -> Q:
    """Those from whom nothing reaches this person: no request, invitation or sign of life."""
    muted = Sanction.objects.in_force().filter(kind=Sanction.Kind.MUTE).values("user")
    return unlisted(user, field) | estranged(user, field) | _among(field, muted)


def _among(field: str, *groups: object) -> Q:
    return Q(*((f"{field}__in", group) for group in groups), _connector=Q.OR)
