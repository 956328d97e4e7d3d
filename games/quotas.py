"""How much one visitor may add to the site in a day. docs/reference.md states the figures."""

from dataclasses import dataclass
from datetime import timedelta
from math import ceil

from allauth.core import context
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import browser
from accounts.limits import Limit, address_of
from accounts.models import User
from games.errors import Refused

DAY = 24 * 3600
HANDS_IN_A_MATCH = 20  # Seats times rounds. A longer match counts as several.


class OverQuota(Refused):
    pass


@dataclass(frozen=True)
class Quota:
    """Counted for each person, and for each address, as anyone can come back as a new guest."""

    by_person: Limit
    by_address: Limit
    refusal: str  # Not yet translated.

    def require(self, user: User) -> None:
        """Refuse without counting, before any work is done."""
        if sum(map(self.by_person.used, _same_person(user))) >= self.by_person.most:
            raise OverQuota(_(self.refusal))
        if context.request and self.by_address.is_reached(address_of(context.request)):
            raise OverQuota(
                _("Your network has reached the site’s daily limit for this. Try again tomorrow.")
            )

    def spend(self, user: User, uses: int = 1) -> None:
        """A refusal counts for nothing, so that one person can't use up their whole network's."""
        self.require(user)
        self.add(user, uses)

    def add(self, user: User, uses: int) -> None:
        """Count what can no longer be refused."""
        self.by_person.spend(_person(user), uses)
        if context.request:
            self.by_address.spend(address_of(context.request), uses)


MATCHES = Quota(
    Limit("matches", most=500, seconds=DAY),
    Limit("matches-by-address", most=3000, seconds=DAY),
    gettext_noop(
        "You have started as many matches as one person can in a day. Until tomorrow, you can "
        "still play in a room that someone else hosts."
    ),
)
ROOMS = Quota(
    Limit("rooms", most=500, seconds=DAY),
    Limit("rooms-by-address", most=3000, seconds=DAY),
    gettext_noop("You have opened as many rooms as one person can in a day. Try again tomorrow."),
)
IMPORTED_BYTES = Quota(
    Limit("imported", most=25_000_000, seconds=DAY),
    Limit("imported-by-address", most=100_000_000, seconds=DAY),
    gettext_noop("You have imported as much as one person can in a day. Try again tomorrow."),
)


def count_match(user: User, *, seats: int, rounds: int, is_booked: bool = False) -> None:
    """One that `is_booked` has counted once already, and is not refused."""
    uses = ceil(seats * rounds / HANDS_IN_A_MATCH)
    if is_booked:
        MATCHES.add(user, uses - 1)
    else:
        MATCHES.spend(user, uses)


def inherit(guest: User, user: User) -> None:
    for quota in (MATCHES, ROOMS, IMPORTED_BYTES):
        if used := quota.by_person.used(_person(guest)):
            quota.by_person.spend(_person(user), used)


def _person(user: User) -> int | str:
    """An owner's bots count as one person, but not as the owner, whom a loop would lock out."""
    return f"bots-of-{user.owner_id}" if user.owner_id else int(user.pk)


def _same_person(user: User) -> set[int | str]:
    """A guest or a new account also answers for those who have signed out of their browser."""
    is_new = user.is_guest or timezone.now() - user.date_joined < timedelta(seconds=DAY)
    former = browser.former_users(context.request) if context.request and is_new else []
    return {_person(user), *former}
