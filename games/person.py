"""A player or spectator as others see them: a name, a tag and an avatar."""

import unicodedata
from collections.abc import Iterable
from itertools import chain, count
from typing import Self

from django.utils.translation import gettext_noop
from msgspec import Struct
from msgspec.structs import replace

from accounts.faces import BOT_FACE, face_class
from accounts.likeness import likenesses
from accounts.models import User
from games.engine.bots import CASUAL, EXPERT, LEVELS, REGULAR
from games.engine.text import sentence
from games.models import Player, Seat

GUEST, BOT, IMPORTED = gettext_noop("guest"), gettext_noop("bot"), gettext_noop("import")
OUTSIDE = "outside"  # What a record says of an outside bot, in place of a level.
_OUTSIDE_BOT = gettext_noop("outside bot")
_BOT_TAGS = {
    CASUAL: gettext_noop("casual bot"),
    REGULAR: gettext_noop("regular bot"),
    EXPERT: gettext_noop("expert bot"),
}
# In a lobby, any other profile that doesn't lend its name to its seats is named in their tags.
_FIRST_PROFILES = (gettext_noop("Casual"), gettext_noop("Regular"), gettext_noop("Expert"))


class Person(Struct, frozen=True, cache_hash=True, gc=False):
    name: str
    user_id: int | None = None
    tag: str = ""  # So that nobody passes for a registered player. Translate it to show it.
    face: str = ""  # The CSS class that draws their avatar.
    level: int = 0  # From 1 to 3 for one of our bots.
    is_outside_bot: bool = False

    @classmethod
    def of(cls, user: User) -> Self:
        if user.is_bot:
            return cls.outside_bot(user.name, user.pk, user.owner)
        return cls(user.name, user.pk, GUEST if user.is_guest else "", user.face)

    @classmethod
    def outside_bot(cls, name: str, user_id: int | None = None, owner: User | None = None) -> Self:
        owned = owner and sentence(gettext_noop("%(owner)s’s bot"), owner=cls.of(owner).in_sentence)
        return cls(name, user_id, owned or _OUTSIDE_BOT, BOT_FACE, is_outside_bot=True)

    @classmethod
    def bot(cls, name: str, level: str, face: str = "") -> Self:
        """An imported record may name any level. An unknown one is drawn as the middle one."""
        if level == OUTSIDE:
            return cls.outside_bot(name)
        drawn = level if level in LEVELS else REGULAR
        # Casual and Regular are opponents too, so the others don't borrow their names.
        tag = BOT if face else _BOT_TAGS.get(level, BOT)
        return cls(name, None, tag, f"face-{face or drawn}", LEVELS.index(drawn) + 1)

    @classmethod
    def unknown(cls, name: str, seat: int, tag: str = "") -> Self:
        """Someone with no account here: it was deleted, or they played elsewhere."""
        return cls(name, None, tag, face_class("", seat))

    @classmethod
    def seated(cls, seat: Seat) -> Self:
        if seat.user:
            return cls.of(seat.user)
        if (profile := seat.bot_profile) is None:
            return cls.bot(seat.bot_name, REGULAR)
        bot = cls.bot(seat.bot_name, profile.level, profile.face)
        if profile.face or profile.name in _FIRST_PROFILES:
            return bot
        custom = sentence(gettext_noop("%(profile)s bot"), profile=profile.name.lower())
        return replace(bot, tag=custom)

    @classmethod
    def playing(cls, player: Player) -> Self:
        if player.user:
            return cls.of(player.user)
        if player.is_outside_bot:
            return cls.outside_bot(player.name)
        if player.bot:
            return cls.bot(player.name, player.bot, player.bot_face)
        return cls.unknown(player.name, player.seat)

    @property
    def is_bot(self) -> bool:
        return bool(self.level) or self.is_outside_bot

    @property
    def in_sentence(self) -> str:
        """The name, isolated if it runs right to left, so that it reorders nothing around it."""
        right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in self.name)
        return f"\u2068{self.name}\u2069" if right_to_left else self.name


def told_apart(people: Iterable[Person], others: Iterable[Person] = ()) -> tuple[Person, ...]:
    """Add a number to names that look alike. Registered players keep theirs first, then bots.

    `others` are numbered after all of `people`, so that a watcher never changes a player's name.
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


def without_shared_guest_tag(people: Iterable[Person]) -> tuple[Person, ...]:
    """Drop the guest tag if every human here has it, as there is then nobody to pass for.

    Call it after `told_apart`, which reads the tag.
    """
    people = tuple(people)
    if any(each.tag != GUEST for each in people if not each.is_bot):
        return people
    return tuple(replace(each, tag="") if each.tag == GUEST else each for each in people)


def _precedence(person: Person) -> tuple[bool, bool]:
    return person.tag == GUEST, bool(person.tag)
