"""The JSON routes. Their docstrings go into the schema."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlencode

from accounts.models import User
from config.runtime.origin import public_origin_of
from games.api import bodies
from games.api.services import ladder, rooms
from games.api.views.endpoints import Endpoint, HttpError, too_many
from games.bots import profiles
from games.catalog import GAMES
from games.engine.game import AnyGame
from games.engine.record import Record
from games.errors import Refused
from games.history.services import plays
from games.matches.services import replays
from games.matches.services.log import Unreadable
from games.models import Player, Room
from games.person import Person
from games.rooms.services import membership, starting
from games.rooms.views.room import WRONG_CODES, NoRoom, find_room


def me(request: HttpRequest, caller: User) -> bodies.Me:
    """Whose token this is."""
    return bodies.Me(caller.name, caller.is_bot)


def own_rooms(request: HttpRequest, caller: User, query: bodies.RoomPaging) -> bodies.OwnRooms:
    """Every open room that the caller is in, however it came there, a page at a time."""
    places = caller.memberships.filter(room__is_closed=False, pk__gt=query.after)
    found = list(places.select_related("room__match")[: query.limit + 1])
    page, following = [each.room for each in found[: query.limit]], None
    seated = set(caller.seats.filter(room__in=page).values_list("room", flat=True))
    if len(found) > query.limit:
        paging = urlencode({"after": found[-2].pk, "limit": query.limit})
        following = f"{reverse('api_own_rooms')}?{paging}"
    listed = [
        bodies.OwnRoom(
            code=room.code,
            url=_url(request, room),
            game=room.game_key,
            status="playing" if room.in_play else "over" if room.match else "lobby",
            match=room.match.slug if room.match else None,
            seated=room.pk in seated,
            host=room.host_id == caller.pk,
            ladder=room.kind == ladder.ROOM_KIND.key,
        )
        for room in page
    ]
    return bodies.OwnRooms(listed, following)


def games(request: HttpRequest, caller: User) -> bodies.Games:
    """Each game's seats, options, presets and bots."""
    return bodies.Games([_game(game) for game in GAMES.values()])


def _game(game: AnyGame) -> bodies.Game:
    return bodies.Game(
        key=game.key,
        name=game.name,
        seats=bodies.Seats(game.seats[0], game.max_seats),
        lowest_wins=game.lowest_wins,
        options=[
            bodies.Option(each.key, each.label, each.default, [value for value, _ in each.choices])
            for each in game.all_options
        ],
        presets=[bodies.Preset(each.key, each.name, dict(each.options)) for each in game.presets],
        bots=[profile.name for profile in profiles.offered(game)],
    )


def _url(request: HttpRequest, room: Room) -> str:
    return public_origin_of(request) + room.get_absolute_url()


def create_room(request: HttpRequest, caller: User, body: bodies.NewRoom) -> bodies.RoomLink:
    """Open a room. The caller hosts and sits."""
    room = rooms.create(caller, body)
    return bodies.RoomLink(room.code, _url(request, room))


def join(request: HttpRequest, caller: User, code: str) -> bodies.RoomLink:
    """Take a free seat, or the caller's own in a match that it left."""
    try:
        room = find_room(request, code, caller)
    except NoRoom as error:
        is_flood = error.status == 429
        raise (
            too_many(WRONG_CODES, str(error)) if is_flood else HttpError(404, str(error))
        ) from None
    rooms.join(room, caller)
    return bodies.RoomLink(room.code, _url(request, room))


def _own_room(caller: User, code: str) -> Room:
    """Find a room that the caller is in. The refusal doesn't reveal whether the room exists."""
    if room := Room.objects.filter(code=code.upper(), members__user=caller).first():
        return room
    raise HttpError(403, "You are not in this room.")


def leave(request: HttpRequest, caller: User, code: str) -> bodies.RoomLink:
    """Leave a room. In a match, a stand-in takes the seat."""
    room = _own_room(caller, code)
    if not room.is_closed:
        membership.leave(room, caller)
    return bodies.RoomLink(room.code, _url(request, room))


def start(request: HttpRequest, caller: User, code: str) -> bodies.Started:
    """Start a match, or another once one is over. For the host."""
    room = _own_room(caller, code)
    if room.host_id != caller.pk:
        raise HttpError(403, "Only the host can do that.")
    match = starting.start(room, caller)
    return bodies.Started(room.code, _url(request, room), match.slug)


def past_matches(request: HttpRequest, caller: User, query: bodies.Paging) -> bodies.PastMatches:
    """The caller's matches that are over, a page at a time."""
    found = plays.search(caller)
    if query.before:
        if (last := caller.plays.filter(match__slug=query.before).first()) is None:
            raise rooms.BadRequest('"before" must be the key of one of your matches.')
        found = found.filter(match_id__lt=last.match_id)
    page = list(found[: query.limit + 1])
    listed, following = [_past_match(play) for play in page[: query.limit]], None
    if len(page) > query.limit:
        paging = urlencode({"before": listed[-1].key, "limit": str(query.limit)})
        following = f"{reverse('api_past_matches')}?{paging}"
    return bodies.PastMatches(listed, following)


def _past_match(play: Player) -> bodies.PastMatch:
    match = play.match
    players = [
        bodies.Result(
            each.name,
            Person.playing(each).is_bot,
            each.total,
            each.place,
            each.participation or None,
        )
        for each in match.players.all()
    ]
    return bodies.PastMatch(
        match.slug,
        match.game_key,
        match.ended_at,
        match.is_rated,
        play.seat,
        players,
        match.is_void,
    )


def record(request: HttpRequest, caller: User, key: str) -> Record:
    """The record of a match that is over, and that the caller may open."""
    try:
        if found := replays.find(key, caller):
            return found.record
    except Unreadable:
        raise
    except Refused as refusal:
        raise HttpError(403, str(refusal)) from None
    raise HttpError(404, "No match has that key.")


ENDPOINTS = (
    Endpoint("GET", "me", me),
    Endpoint("GET", "me/rooms", own_rooms),
    Endpoint("GET", "games", games),
    Endpoint("POST", "rooms", create_room, status=201),
    Endpoint("POST", "rooms/<slug:code>/join", join),
    Endpoint("POST", "rooms/<slug:code>/leave", leave),
    Endpoint("POST", "rooms/<slug:code>/start", start),
    Endpoint("GET", "matches", past_matches),
    Endpoint("GET", "matches/<slug:key>", record),
)
