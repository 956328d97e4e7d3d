"""Who may look back at a match, and sharing one."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from config.runtime.hooks import Hook
from games.catalog import GAMES
from games.engine import match as engine
from games.engine import playback
from games.engine.analysis import took_part
from games.engine.game import AnyGame
from games.engine.lead import Lead, lead_of
from games.engine.outcome import Outcome
from games.engine.record import (
    Record,
    RecordedPlayer,
    game_of,
    outcome_of,
    play_out,
    read_record,
    replay,
)
from games.engine.table import Table
from games.errors import Refused
from games.matches.services import log, records
from games.models import ImportedMatch, Match, Player
from games.models.imported import seat_name
from games.person import IMPORTED, Person, told_apart, without_shared_guest_tag

SHARE_KEY_LENGTH = 24  # Longer than any slug.

Identity = tuple[type[Match] | type[ImportedMatch], str]  # A model and a slug.

# Who else may open a private match.
MAY_OPEN_MATCH = Hook[Callable[[Match, User], bool]]("may_open_match")


class Replay:
    """A match that is over, played here or imported, as one viewer may see it."""

    def __init__(self, key: str, source: Match | ImportedMatch, user: User | None) -> None:
        self.key, self._identity = key, (type(source), source.slug)
        self.match = source if isinstance(source, Match) else None
        self.players = list(self.match.players.select_related("user")) if self.match else []
        self.own: Player | None = next((p for p in self.players if user and p.user == user), None)
        self.only_seat: int | None = None  # While the match is secret, the one to look from.
        if self.match and self.match.is_secret:
            if self.own is None:
                raise records.StillSecret(self.match)
            self.only_seat = self.own.seat

    @cached_property
    def record(self) -> Record:
        """The record to give out. It is refused while the match's deals are secret."""
        if self.match:
            records.require_revealed(self.match)
        return _record(self._identity)

    @property
    def end(self) -> engine.Match:
        return _ending(self._identity).match

    @property
    def outcome(self) -> Outcome:
        if self.match:
            return self.match.outcome(self.players)
        return _ending(self._identity).outcome

    @property
    def is_secret(self) -> bool:
        return self.only_seat is not None

    def took_part(self) -> bool:
        if self.match is None or self.own is None:
            return False
        return took_part(records.record_to_review(self.match), GAMES, self.own.seat)

    @property
    def game(self) -> AnyGame:
        return self._outline.game

    @property
    def rounds(self) -> int:
        return self._outline.rounds

    def bot_at(self, seat: int) -> str:
        """The level of the bot in this seat, or an empty string for a person."""
        return self._outline.players[seat].bot or ""

    def positions(self, round_index: int) -> Sequence[Table]:
        return _positions(self._identity, round_index)

    def lead(self, witness: int | None) -> Lead:
        """The lead as `witness` saw it, or the true one. While secret, it is the viewer's own."""
        lead = _lead(self._identity, self.only_seat if self.is_secret else witness)
        # A match can be voided after its lead was worked out.
        return replace(lead, outcome=self.outcome) if self.match else lead

    @property
    def _outline(self) -> "_Outline":
        return _outline(self._identity)

    @property
    def can_be_shared(self) -> bool:
        """Whether this viewer can give out a link: anyone if it is public, or else a player."""
        is_open = self.match is not None and (self.match.is_public or self.own is not None)
        return is_open and not self.is_secret

    @cached_property
    def people(self) -> tuple[Person, ...]:
        if self.match:
            return without_shared_guest_tag(told_apart(map(Person.playing, self.players)))
        # A record can claim any name, so these must not pass for this site's players.
        return told_apart(
            Person.bot(each.name or seat_name(seat), each.bot)
            if each.bot
            else Person.unknown(each.name or seat_name(seat), seat, IMPORTED)
            for seat, each in enumerate(self._outline.players)
        )

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The players' names by seat, ready to go into a sentence."""
        return tuple(person.in_sentence for person in self.people)


class _Outline(NamedTuple):
    game: AnyGame
    rounds: int
    players: list[RecordedPlayer]


class _Ending(NamedTuple):
    match: engine.Match
    outcome: Outcome  # As the record has it.


def _record(identity: Identity) -> Record:
    model, slug = identity
    source = model.objects.get(slug=slug)
    return (
        records.private_record_of(source)
        if isinstance(source, Match)
        else read_record(source.record.encode())
    )


# The moves of a match that is over never change, so a reload or a step of a replay folds nothing.


@lru_cache(maxsize=256)
def _ending(identity: Identity) -> _Ending:
    (model, slug), record = identity, _record(identity)
    with log.reading(slug):
        # An import was checked when it came, perhaps by an older release that let more in.
        end = replay(record, GAMES) if model is Match else play_out(record, GAMES)
    return _Ending(end, outcome_of(record, end))


@lru_cache(maxsize=256)
def _outline(identity: Identity) -> _Outline:
    record = _record(identity)
    return _Outline(game_of(record, GAMES), len(record.rounds), record.players)


@lru_cache(maxsize=16)
def _positions(identity: Identity, round_index: int) -> Sequence[Table]:
    return playback.positions(_record(identity), _ending(identity).match, round_index)


@lru_cache(maxsize=16)
def _lead(identity: Identity, witness: int | None) -> Lead:
    return lead_of(_record(identity), GAMES, witness)


def find(key: str, user: User | None) -> Replay | None:
    """`key` is a match's slug, its share key, or the slug of one of this user's imports."""
    match = Match.objects.filter(Q(slug=key) | Q(share_key=key)).first()
    if match is None:
        imported = ImportedMatch.objects.filter(slug=key, user=user).defer("record").first()
        return Replay(key, imported, user) if imported else None
    records.require_over(match)
    played = user is not None and match.involves(user)
    is_open = played or match.is_public or key == match.share_key
    if not (is_open or (user and any(lets_in(match, user) for lets_in in MAY_OPEN_MATCH))):
        raise Refused(_("This match is private. One of its players can make a link to share it."))
    return Replay(key, match, user)


@transaction.atomic
def share(found: Replay, *, shared: bool) -> Match:
    if found.match is None or found.own is None:
        raise Refused(_("Only its players can share a match."))
    records.require_revealed(found.match)
    # Read again under a lock, so that two players who share at once are given one key.
    match = Match.objects.select_for_update().get(pk=found.match.pk)
    # A revoked key is gone for good: sharing again makes a new one.
    match.share_key = (match.share_key or get_random_string(SHARE_KEY_LENGTH)) if shared else ""
    match.save(update_fields=["share_key"])
    return match
