"""A room as frozen values: safe to keep in memory, and to render without a query."""

import logging
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from django.db.models import QuerySet
from django.forms import model_to_dict
from msgspec import Struct
from msgspec.structs import replace

from accounts.models import SiteSwitches
from accounts.names import ANONYMOUS
from config.runtime.hooks import Hook
from games.bots import profiles
from games.bots.profiles import Character
from games.engine import pace
from games.engine.bots import CASUAL
from games.engine.game import AnyGame
from games.engine.options import Options
from games.engine.outcome import Outcome
from games.engine.table import Table
from games.grouping import grouped
from games.language import gettext
from games.matches.services import log, ratings
from games.models import BotProfile, Member, Player, Room, Seat
from games.models.kinds import RoomKind
from games.models.match import Origin
from games.person import GUEST, Person, told_apart, without_shared_guest_tag
from games.rooms.services import chat_snapshot, parents
from games.rooms.services.chat_snapshot import ChatSnapshot, Line
from games.rooms.services.seats import passed_over, starter

logger = logging.getLogger(__name__)

# From rooms to pairs of a room's id and a word that a feature has for it, to read in its slots.
ROOM_FLAGS = Hook[Callable[[Sequence[Room]], Iterable[tuple[int, str]]]]("room_flags")


class Door(Struct, frozen=True):
    is_locked: bool
    registered_only: bool
    quick_chat_only: bool


class RoomSnapshot(Struct, frozen=True, kw_only=True):
    id: int
    code: str
    version: int
    site_stamp: int  # Of the switches and bot profiles that it was read with.
    kind: RoomKind
    parent_path: str
    visitors: frozenset[int]  # Members who can't open that page.
    flags: frozenset[str]
    host_id: int | None
    game: AnyGame
    options: Options
    timer: int
    starts_with: int | None
    is_public: bool
    is_rated: bool
    is_held: bool
    door: Door
    chat: ChatSnapshot
    members: dict[int, Person]  # By user id. Empty once the room is closed. Guests keep their tag.
    tags_guests: bool  # Whether seats, players, watchers and chat show it: not among guests alone.
    seats: dict[int, Person]  # By seat id, clockwise.
    starter: int | None  # The id of the seat that is to start the next match.
    queue: tuple[int, ...]  # Members who wait for a seat, first come first.
    passed_over: frozenset[int]  # Those of them who were away at the deal.
    rematch_askers: tuple[int, ...]
    on_duty: frozenset[int]
    handed_over_at: float | None
    public_rooms: bool  # Three of the site's switches.
    sign_ups: bool
    api: bool
    site_name: str  # Empty unless the site has its own.
    match_id: int | None
    players: tuple[Person, ...]  # The match's, by seat number.
    names: tuple[str, ...]  # Theirs, ready to go into a sentence.
    seat_by_user: dict[int | None, int]
    outside_bots: frozenset[int]  # Their seats in the match.
    deleted: frozenset[int]  # The seats of accounts that are gone.
    watchers: tuple[Person, ...]
    characters: tuple[Character, ...]  # How a bot plays in each of them, or would stand in.
    bot_profiles: tuple[str, ...]  # On offer.
    usual_profile: str  # The one that a lobby proposes.
    match_slug: str
    secret_until: float | None  # Set if the match gives no hints, as when others play its deals.
    chapter: str  # Of Learn, if that is what the match is.
    origin: Origin | None  # The position that it tries again, if any.
    shows_seen: bool  # Whether cards stay face up for the one who has seen them.
    outcome: Outcome | None  # Once it has been written down.
    unrated: str  # Why the match, or the one that the lobby would start, isn't rated.
    rating_changes: tuple[str, ...]

    @property
    def concluded(self) -> bool:
        return self.outcome is not None

    @property
    def is_slow(self) -> bool:
        return pace.is_slow(self.timer)

    @property
    def is_unaided(self) -> bool:
        """Whether the match is played with no hints, and for a result that leaving gives up."""
        return bool(self.secret_until or self.kind.why_no_hints)

    def seat_of(self, user_id: int) -> int | None:
        return self.seat_by_user.get(user_id)

    def for_reader(self) -> "RoomSnapshot":
        """Translate the names of deleted accounts, as one snapshot serves every language."""
        if not self.deleted:
            return self
        players = tuple(
            replace(each, name=each.name.replace(ANONYMOUS, gettext(ANONYMOUS)))
            if seat in self.deleted
            else each
            for seat, each in enumerate(self.players)
        )
        return replace(self, players=players, names=tuple(each.in_sentence for each in players))


def read(
    room_id: int, known: RoomSnapshot | None = None, table: Table | None = None
) -> tuple[RoomSnapshot, Table | None]:
    """The room and its table as they are now, rereading only what is newer than these."""
    match_id = known.match_id if known else None
    for _attempt in range(log.ATTEMPTS):
        # The log comes first, so that someone who has just lost a seat sees nothing after that.
        if table and match_id:
            table = log.catch_up(match_id, table)
        room = Room.objects.select_related("match").get(pk=room_id)
        if room.match_id != match_id:
            match_id, table = room.match_id, log.empty_table(room.match) if room.match else None
            if table:
                continue
        if _agrees(room, table):
            current = known and (known.version, known.concluded) == (room.version, _concluded(room))
            return known if known and current else without_table(room), table
    logger.warning("Match %s can't be read: its status and its log disagree.", match_id)
    raise log.Unreadable


def _concluded(room: Room) -> bool:
    return room.match is not None and not room.in_play


def read_chat(known: RoomSnapshot) -> RoomSnapshot | None:
    """The room with its new lines, or `None` if anything else about it may have changed."""
    old = known.chat.lines
    # Each line counts one version. They are read first, so the counts agree only if that is all.
    new = chat_snapshot.lines(known.id, after=old[-1].id if old else 0)
    version = Room.objects.filter(pk=known.id).values_list("version", flat=True).first()
    if version != known.version + len(new) or any(e.user_id not in known.members for e in new):
        return None
    named = (_with_author(line, known.members, known.seat_by_user) for line in new)
    lines = (*old, *named)[-chat_snapshot.LINES_SHOWN :]
    return replace(known, version=version, chat=replace(known.chat, lines=lines))


def read_many(room_ids: Collection[int]) -> dict[int, tuple[RoomSnapshot, Table | None]]:
    """Read several rooms in one set of queries, leaving out any that is damaged."""
    found = {}
    with suppress(log.Unreadable), log.reading(f"in one of the rooms {room_ids}"):
        rooms = Room.objects.filter(pk__in=room_ids).select_related("match")
        tables = log.load_many([room.match for room in rooms if room.match])
        settled = [room for room in rooms.all() if _agrees(room, tables.get(room.match_id or 0))]
        found = {each.id: (each, tables.get(each.match_id or 0)) for each in _snapshots(settled)}
    for room_id in set(room_ids) - found.keys():  # It may just have changed between the queries.
        with suppress(log.Unreadable), log.reading(f"in room {room_id}"):
            found[room_id] = read(room_id)
    return found


def _agrees(room: Room, table: Table | None) -> bool:
    if room.match is None:
        return True
    return table is not None and table.number > 0 and _concluded(room) == table.over


def without_table(room: Room) -> RoomSnapshot:
    return _snapshots([room])[0]


def without_tables(room_ids: Collection[int]) -> dict[int, RoomSnapshot]:
    """In one set of queries, leaving out any that is damaged."""
    rooms, found = list(Room.objects.filter(pk__in=room_ids).select_related("match")), {}
    with suppress(log.Unreadable), log.reading(f"in one of the rooms {room_ids}"):
        return {each.id: each for each in _snapshots(rooms)}
    for room in rooms:
        with suppress(log.Unreadable), log.reading(f"in room {room.pk}"):
            found[room.pk] = without_table(room)
    return found


def site_stamp(switches: SiteSwitches | None = None) -> int:
    """Differs whenever a setting does that every room reads. It holds only within a process."""
    bots = list(BotProfile.objects.order_by("pk").values_list())
    return hash(repr((model_to_dict(switches or SiteSwitches.current()), bots)))


def _snapshots(rooms: Sequence[Room]) -> list[RoomSnapshot]:
    def by(key: str, rows: QuerySet[Any], *related: str) -> defaultdict[object, list[Any]]:
        return grouped(rows.select_related("user__owner", *related), key)

    switches = SiteSwitches.current()
    stamp = site_stamp(switches)  # First, so that nothing below is older than it says.
    still_open = [room for room in rooms if not room.is_closed]
    matches = [room.match_id for room in rooms if room.match_id]
    members = by("room_id", Member.objects.filter(room__in=still_open))
    seats = by("room_id", Seat.objects.filter(room__in=rooms), "bot_profile")
    players = by("match_id", Player.objects.filter(match__in=matches), "bot_profile")
    inside = {room.pk: {each.user_id for each in members[room.pk]} for room in rooms}
    chats = chat_snapshot.read(inside, switches)
    with_parents = (room.pk for room in rooms if room.parent_path)
    visitors = parents.turned_away([(pk, user_id) for pk in with_parents for user_id in inside[pk]])
    flags = [each for flags_of in ROOM_FLAGS for each in flags_of(still_open)]
    return [
        _snapshot(
            room,
            members[room.pk],
            seats[room.pk],
            players[room.match_id],
            chats[room.pk],
            switches,
            stamp=stamp,
            visitors=frozenset(each for each in inside[room.pk] if (room.pk, each) in visitors),
            flags=frozenset(flag for pk, flag in flags if pk == room.pk),
        )
        for room in rooms
    ]


def _snapshot(
    room: Room,
    members: list[Member],
    seats: list[Seat],
    players: list[Player],
    chat: ChatSnapshot,
    switches: SiteSwitches,
    *,
    stamp: int,
    visitors: frozenset[int],
    flags: frozenset[str],
) -> RoomSnapshot:
    seated = tuple(map(Person.playing, players) if room.match else map(Person.seated, seats))
    around = {member.user_id: Person.of(member.user) for member in members}
    gone = (line for line in chat.lines if line.user_id not in around)
    around |= {line.user_id: _author(line) for line in gone if line.user_id}
    seated_ids = {person.user_id for person in seated}
    named = told_apart(seated, (who for pk, who in around.items() if pk not in seated_ids))
    tagged = {person.user_id: person for person in named if person.user_id}
    shown = without_shared_guest_tag(named)
    by_id = {person.user_id: person for person in shown if person.user_id}
    playing = shown[: len(seated)] if room.match else ()
    seat_by_user = {person.user_id: seat for seat, person in enumerate(playing)}
    waiting = sorted((each.queued_at, each.pk, each.user_id) for each in members if each.queued_at)
    secret_until = room.match.secret_until if room.match else None
    is_alone = sum(not player.bot for player in players) == 1
    speed = room.bot_speed if is_alone else Room.Speed.NORMAL
    offered = [] if room.match else profiles.offered(room.game)
    return RoomSnapshot(
        id=room.pk,
        code=room.code,
        version=room.version,
        site_stamp=stamp,
        kind=room.traits,
        parent_path=room.parent_path,
        visitors=visitors,
        flags=flags,
        host_id=room.host_id,
        game=room.game,
        options=room.options,
        timer=room.timer,
        starts_with=room.starts_with,
        is_public=room.is_public,
        is_rated=room.is_rated,
        is_held=room.is_held,
        door=Door(room.is_locked, room.registered_only, room.quick_chat_only),
        chat=replace(
            chat, lines=tuple(_with_author(line, by_id, seat_by_user) for line in chat.lines)
        ),
        members={member.user_id: tagged[member.user_id] for member in members},
        tags_guests=any(person.tag == GUEST for person in shown),
        seats={seat.pk: by_id.get(seat.user_id or 0) or Person.seated(seat) for seat in seats},
        starter=getattr(starter(room, seats), "pk", None),
        queue=tuple(user_id for *_, user_id in waiting),
        passed_over=frozenset(each.user_id for each in passed_over(room, members, players)),
        rematch_askers=_rematch_askers(room, members, seats),
        on_duty=frozenset(member.user_id for member in members if member.on_duty),
        handed_over_at=room.handed_over_at.timestamp() if room.handed_over_at else None,
        public_rooms=switches.public_rooms,
        api=switches.api,
        sign_ups=switches.offers_sign_up,
        site_name=switches.name,
        match_id=room.match_id,
        players=playing,
        names=tuple(person.in_sentence for person in playing),
        seat_by_user=seat_by_user,
        outside_bots=frozenset(each.seat for each in players if each.is_outside_bot),
        deleted=frozenset(seat for seat, who in enumerate(playing) if not (who.tag or who.user_id)),
        watchers=tuple(by_id[each.user_id] for each in members if each.user_id not in seated_ids),
        characters=tuple(Character.of(room.game, p, speed) for p in players),
        bot_profiles=tuple(each.name for each in offered),
        usual_profile=getattr(profiles.pick(offered, level=CASUAL), "name", ""),
        match_slug=room.match.slug if room.match else "",
        secret_until=secret_until.timestamp() if secret_until else None,
        chapter=room.match.chapter if room.match else "",
        origin=room.match.origin if room.match else None,
        shows_seen=_shows_seen(room, is_alone=is_alone),
        outcome=room.match.outcome(players) if room.match and not room.in_play else None,
        unrated=_why_unrated(room, seats),
        rating_changes=tuple(player.rating_change for player in players),
    )


def _shows_seen(room: Room, *, is_alone: bool) -> bool:
    if room.match and room.match.is_slow:
        return room.match.game.slow_rules.REMEMBERS
    return is_alone and (room.shows_seen or _starts_midway(room))


def _starts_midway(room: Room) -> bool:
    """Whether a lesson begins after some moves, so that its player missed the cards they showed."""
    match = room.match
    if match is None or not match.is_lesson:
        return False
    return not match.chapter or match.game.lessons[match.chapter].set_up > 0


def _rematch_askers(room: Room, members: list[Member], seats: list[Seat]) -> tuple[int, ...]:
    seated = {seat.user_id for seat in seats} - {room.host_id}
    asked = (each.user_id for each in members if each.wants_rematch_of_id == room.match_id)
    return tuple(user_id for user_id in asked if user_id in seated) if room.match_id else ()


def _why_unrated(room: Room, seats: Iterable[Seat]) -> str:
    if room.match:
        return room.match.unrated_because
    return ratings.why_unrated(room, [seat.user for seat in seats]) or ""


def _author(line: Line) -> Person:
    return Person(line.author, line.user_id, GUEST if line.is_guest else "")


def _with_author(line: Line, people: Mapping[int, Person], seats: Mapping[int | None, int]) -> Line:
    if line.user_id is None:
        return line
    return replace(line, author=people[line.user_id].name, seat=seats.get(line.user_id))
