"""The screen before a match."""

from games.catalog import GAMES
from games.engine.parts import Part, group, part
from games.live.screens.chat import chat, door, warnings
from games.live.screens.look import Look, guide
from games.models.choices import TIMERS, UNRATED
from games.services.person import Person
from games.services.play.matches import HELD, why_not_start


def lobby(look: Look) -> Part:
    room = look.room
    seated = tuple(room.seats.values())
    people = [person.user_id for person in seated if person.user_id]
    seats = (
        _row(look, f"row-seat-{pk}", person, pk, colour)
        for colour, (pk, person) in enumerate(room.seats.items())
    )
    watchers = (_row(look, f"row-user-{who.user_id}", who) for who in look.watchers(seated))
    return part(
        "screen",
        "games/room/lobby.html",
        code=room.code,
        game=room.game,
        invite=look.invitation(),
        seats=group("seats", "people", seats),
        watchers=group("watchers", "people", watchers),
        seating=part(
            "seating",
            "games/room/seating.html",
            code=room.code,
            is_host=look.is_host,
            is_seated=look.user_id in people,
            profiles=room.bot_profiles,
            is_queued=look.user_id in room.queue,
            has_bot=len(people) < len(seated),
            free=len(seated) < room.game.max_seats,
        ),
        settings=_settings(look),
        door=door(look),
        guide=guide(room.game),
        chat=chat(look),
        warnings=warnings(look),
        start=part(
            "start",
            "games/room/start.html",
            code=room.code,
            is_host=look.is_host,
            host=look.host_name,
            unrated=UNRATED.get(room.unrated) if room.is_rated else None,
            why_not=HELD if room.is_held else why_not_start(room.game, len(seated), len(people)),
        ),
    )


def _row(
    look: Look, element: str, person: Person, seat_id: int | None = None, colour: int | None = None
) -> Part:
    is_you = person.user_id == look.user_id
    return part(
        element,
        "games/room/person_row.html",
        code=look.room.code,
        person=person,
        seat_id=seat_id,
        colour=colour,
        is_you=is_you,
        hosts=person.user_id == look.room.host_id,
        queued=person.user_id in look.room.queue,
        away=person.user_id in look.away,
        is_host=look.is_host,
    )


def _settings(look: Look) -> Part:
    room = look.room
    options = tuple(
        (option.key, option.label, option.choices, room.options[option.key])
        for option in room.game.options
    )
    listing = [("is_public", "List this room on the home page", room.is_public)] * room.public_rooms
    return part(
        "settings",
        "games/room/settings.html",
        code=room.code,
        is_host=look.is_host,
        games=tuple(GAMES.values()),
        game=room.game,
        fields=(*options, ("timer", "Turn timer", tuple(TIMERS), room.timer)),
        switches=(*listing, ("is_rated", "Rated match", room.is_rated)),
    )
