"""Who may look back at a match, and sharing one."""

from functools import cached_property

from django.db import transaction
from django.db.models import Q
from django.utils.crypto import get_random_string

from accounts.models import User
from games.catalog import GAMES
from games.engine import match as engine
from games.engine.record import Record, read_record, replay
from games.models import ImportedMatch, Match, Player
from games.services.errors import Refused
from games.services.history import records
from games.services.person import BOT, IMPORTED, Person, told_apart

SHARE_KEY_LENGTH = 24  # Longer than any slug.


class Replay:
    """A match that is over, played here or imported, as one viewer may see it."""

    def __init__(self, key: str, record: Record, match: Match | None, user: User | None) -> None:
        self.key, self.record, self.match = key, record, match
        self.players = list(match.players.select_related("user")) if match else []
        self.own: Player | None = next((p for p in self.players if user and p.user == user), None)

    @cached_property
    def end(self) -> engine.Match:
        return replay(self.record, GAMES)

    @property
    def can_be_shared(self) -> bool:
        """Whether this viewer can give out a link: anyone if it is public, or else a player."""
        return self.match is not None and (self.match.is_public or self.own is not None)

    @property
    def people(self) -> tuple[Person, ...]:
        if self.match:
            return told_apart(map(Person.playing, self.players))
        # A record can claim any name, so these must not pass for this site's players.
        return tuple(Person(p.name, tag=BOT if p.bot else IMPORTED) for p in self.record.players)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """By seat, ready to go into a sentence."""
        return tuple(person.in_sentence for person in self.people)


def find(key: str, user: User | None) -> Replay | None:
    """`key` is a match's slug, its share key, or the slug of one of this user's imports."""
    match = Match.objects.filter(Q(slug=key) | Q(share_key=key)).first()
    if match is None:
        imported = ImportedMatch.objects.filter(slug=key, user=user).first()
        return Replay(key, read_record(imported.record.encode()), None, user) if imported else None
    played = user is not None and match.players.filter(user=user).exists()
    if not (played or match.is_public or key == match.share_key or match.in_play):
        raise Refused("This match is private. One of its players can make a link to share it.")
    return Replay(key, records.record_of(match), match, user)


@transaction.atomic
def share(found: Replay, *, shared: bool) -> Match:
    if found.match is None or found.own is None:
        raise Refused("Only its players can share a match.")
    # Read again under a lock, so that two players who share at once are given one key.
    match = Match.objects.select_for_update().get(pk=found.match.pk)
    # A revoked key is gone for good: sharing again makes a new one.
    match.share_key = (match.share_key or get_random_string(SHARE_KEY_LENGTH)) if shared else ""
    match.save(update_fields=["share_key"])
    return match
