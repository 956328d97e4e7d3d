"""The rules for being listed, which clubs and tournaments share."""

from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import SiteSwitches, User
from games.clubs.models.bases import Gathering
from games.clubs.services.changes import require_not_muted
from games.errors import Refused

FIRST_SHOWN = 8  # Beside a person's own. The rest have a page.
WISHED_AND_ALLOWED = Q(is_listed=True, unlisted_by_staff=False, closed_by_staff=False)


class Listing(NamedTuple):
    is_listed: bool
    description: str


def is_on(viewer: User | None) -> bool:
    """A site that takes no newcomers shows them nothing."""
    switches = SiteSwitches.current()
    return switches.public_rooms and bool(viewer or switches.guests or switches.offers_sign_up)


def choose(gathering: Gathering, by: User, name: str, listing: Listing | None) -> None:
    """Set what visitors would see of a gathering that the caller has locked and will save."""
    before = Listing(gathering.is_listed, gathering.description)
    if listing is None or gathering.unlisted_by_staff:
        listing = before
    if listing.is_listed and (name, listing) != (gathering.name, before):
        require_not_muted(by)
    gathering.name = name
    gathering.is_listed, gathering.description = listing


def set_unlisted_by_staff(gathering: Gathering, *, is_unlisted: bool) -> None:
    """Lifting it lists nothing. It lets the gathering choose again."""
    if gathering.unlisted_by_staff == is_unlisted:
        raise Refused(_("A moderator has already done that."))
    gathering.unlisted_by_staff, gathering.is_listed = is_unlisted, False
