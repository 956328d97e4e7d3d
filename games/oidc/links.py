"""Which account is whose at the provider. A subject id means something only with its issuer."""

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import ways_in
from accounts.models import User
from games.errors import Refused


def _current() -> QuerySet[SocialAccount]:
    links: QuerySet[SocialAccount] = SocialAccount.objects.filter(provider=settings.OIDC_ISSUER)
    return links


def owner_of(subject: str) -> User | None:
    return User.objects.filter(pk__in=_current().filter(uid=subject).values("user")).first()


def is_linked(user: User) -> bool:
    return _current().filter(user=user).exists()


def require_linkable(user: User, subject: str) -> None:
    name = {"name": settings.OIDC_NAME}
    if _current().filter(user=user).exclude(uid=subject).exists():
        raise Refused(_("This account is already linked to someone else at %(name)s.") % name)
    if _current().filter(uid=subject).exclude(user=user).exists():
        raise Refused(_("Your %(name)s sign-in is already linked to another account here.") % name)


@transaction.atomic
def link(user: User, subject: str) -> None:
    user.lock()
    require_linkable(user, subject)
    SocialAccount.objects.get_or_create(
        provider=settings.OIDC_ISSUER, uid=subject, defaults={"user": user}
    )
    require_linkable(user, subject)  # Another account may have got there first.


def obstacle_to_unlinking(user: User) -> str:
    name = {"name": settings.OIDC_NAME}
    if ways_in.required_provider(user):
        return _("On this site you sign in with %(name)s.") % name
    if not user.has_usable_password():
        return _("Set a password first, as %(name)s is your only way in.") % name
    return ""


def unlink(user: User) -> None:
    _current().filter(user=user).delete()


def export(user: User) -> dict[str, object]:
    found = [
        {"issuer": each.provider, "subject": each.uid, "linked_at": each.date_joined}
        for each in SocialAccount.objects.filter(user=user)
    ]
    return {"linked_sign_ins": found} if found else {}
