import logging

from django.db import models, transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import moderation
from accounts.models import SiteSwitches, User
from games.errors import Refused
from games.first_admin import keys

logger = logging.getLogger(__name__)


class LogKind(models.TextChoices):
    FIRST_ADMIN = "first_admin", gettext_lazy("%(person)s became the first admin")


def invitation(origin: str) -> str | None:
    """Return the line that `serve` prints while the site has no admin."""
    try:
        if moderation.admins().exists():
            keys.withdraw()
            return None
        link = origin + reverse("first_admin_link", args=[keys.issue()])
    except OSError as error:  # A site on a full disk still starts.
        logger.warning("The link that makes an admin can't be kept: %s", error)
        return None
    return f"To become the first admin, open this link, which works once: {link}"


def is_open_to(key: str) -> bool:
    return keys.is_issued(key) and not moderation.admins().exists()


@transaction.atomic
def promote(user: User, key: str) -> None:
    SiteSwitches.lock()  # Two people may have the page open.
    if not is_open_to(key):
        raise Refused(_("This link no longer works"))
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])
    moderation.record(user, LogKind.FIRST_ADMIN, person=user.for_log)
