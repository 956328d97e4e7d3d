"""Someone at a table, as others see them."""

import unicodedata
from collections.abc import Iterable
from itertools import chain, count
from typing import Self

from django.utils.translation import gettext_noop
from msgspec import Struct
from msgspec.structs import replace

from accounts.likeness import likenesses
from accounts.models import User
from accounts.names import initial
from games.engine.text import sentence
from games.models import Player, Seat

GUEST, BOT, IMPORTED = gettext_noop("guest"), gettext_noop("bot"), gettext_noop("import")
# For the profiles that a site starts with. Any others are shown as their admin named them.
_BOT_TAGS = {
    gettext_noop("Casual"): gettext_noop("casual bot"),
    gettext_noop("Regular"): gettext_noop("regular bot"),
    gettext_noop("Expert"): gettext_noop("expert bot"),
}


class Person(Struct, frozen=True, cache_hash=True, gc=False):
    name: str
    user_id: int | None = None
    tag: str = ""  # So that nobody passes for a registered player. Translate it to show it.

    @classmethod
    def of(cls, user: User) -> Self:
        return cls(user.name, user.pk, GUEST if user.is_guest else "")

    @classmethod
    def seated(cls, seat: Seat) -> Self:
        if seat.user:
            return cls.of(seat.user)
        if seat.bot_profile is None:
            return cls(seat.bot_name, tag=BOT)
        name = seat.bot_profile.name
        custom = sentence(gettext_noop("%(profile)s bot"), profile=name.lower())
        return cls(seat.bot_name, tag=_BOT_TAGS.get(name, custom))

    @classmethod
    def playing(cls, player: Player) -> Self:
        return cls.of(player.user) if player.user else cls(player.name, tag=player.bot and BOT)

    @property
    def initial(self) -> str:
        return initial(self.name)

    @property
    def in_sentence(self) -> str:
        """The name, isolated if it runs right to left, so that it reorders nothing around it."""
        right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in self.name)
        return f"\u2068{self.name}\u2069" if right_to_left else self.name


def told_apart(people: Iterable[Person], others: Iterable[Person] = ()) -> tuple[Person, ...]:
    """With a number after any name that is shared. Registered players keep theirs, then bots.

    `others` give way to all of `people`, so that a watcher never changes a player's name.
    """
    people = tuple(people)
    everyone = [*people, *others]
    taken: set[str] = set()
    for n in sorted(
        range(len(everyone)), key=lambda n: (n >= len(people), _precedence(everyone[n]))
    ):
        own = everyone[n].name
        names = chain([own], (f"{own} {number}" for number in count(2)))
        name = next(name for name in names if taken.isdisjoint(likenesses(name)))
        taken |= likenesses(name)
        everyone[n] = replace(everyone[n], name=name)
    return tuple(everyone)


def _precedence(person: Person) -> tuple[bool, bool]:
    return person.tag == GUEST, bool(person.tag)
