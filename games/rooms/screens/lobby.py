"""The screen before a match."""

from games.catalog import GAMES
from games.language import listed, translate
from games.models.choices import UNRATED, timer_choices
from games.rooms.screens.viewer import Viewer
from games.rooms.services.directing import HELD
from games.rooms.services.starting import why_not_start
from games.screens.house_rules import HouseRules
from games.screens.regions import Region, Screen, region


def lobby_screen(viewer: Viewer) -> Screen:
    room = viewer.room
    people = [person.user_id for person in room.seats.values() if person.user_id]
    rules = HouseRules.of(room.game, room.options, is_slow=room.is_slow)
    layout = region(
        "rooms/lobby.html",
        code=room.code,
        game=room.game,
        origin=viewer.origin,
        site_name=room.site_name,
        parent_path=room.parent_path,
        is_outsider=viewer.is_outsider,
    )
    who = {
        "code": room.code,
        "own_id": viewer.user_id,
        "host_id": room.host_id,
        "away": viewer.away,
        "queue": room.queue,
    }
    regions = {
        "lobby-head": region(
            "rooms/settings.html#title", code=room.code, game=room.game, rules=rules
        ),
        "match-summary": region(
            "rooms/settings.html#summary",
            can_choose=viewer.is_host,
            rules=rules,
            timer=room.timer,
            pace=dict(timer_choices()).get(room.timer, "") if room.is_slow else "",
            is_rated=room.is_rated and not room.unrated,
        ),
        "differences": region(
            "rooms/settings.html#differences", can_choose=viewer.is_host, rules=rules
        ),
        "pace": region("rooms/settings.html#pace", rules=rules),
        "auto-start": region(
            "rooms/settings.html#auto_start",
            code=room.code,
            can_choose=viewer.is_host,
            rules=rules,
            starts_with=room.starts_with,
        ),
        "guide-body": rules.guide,
        "seats": region(
            "rooms/seats.html",
            seats=tuple(room.seats.items()),
            names=listed(person.name for person in room.seats.values()),
            starter=room.starter,
            chairs=_empty_chairs(viewer, is_seated=viewer.user_id in people),
            **who,
        ),
        "watchers": region("rooms/watchers.html", people=room.watchers, **who),
        "faces": region("screens/parts.html#faces", worn=room.members[viewer.user_id].face),
        "seating": region(
            "rooms/seating.html",
            code=room.code,
            is_host=viewer.is_host,
            is_seated=viewer.user_id in people,
            is_queued=viewer.user_id in room.queue,
            has_bot=len(people) < len(room.seats),
            free=len(room.seats) < room.game.max_seats,
            profiles=room.bot_profiles,
            usual_profile=room.usual_profile,
            api=room.api,
        ),
        "game": region(
            "rooms/settings.html#game",
            code=room.code,
            can_choose=viewer.is_host,
            games=tuple(GAMES.values()),
            game=room.game,
        ),
        "settings": _settings(viewer),
        "starter": _starter(viewer),
        "door": region(
            "rooms/settings.html#door_policy",
            code=room.code,
            door=room.door if viewer.is_host else None,
        ),
        "start": region(
            "rooms/settings.html#start",
            code=room.code,
            is_host=viewer.is_host,
            host=viewer.host_name,
            starts_itself=room.is_slow and room.starts_with is not None,
            unrated=translate(UNRATED.get(room.unrated, "")) if room.is_rated else "",
            why_not=HELD
            if room.is_held
            else why_not_start(room.game, len(room.seats), len(people)),
        ),
    }
    if room.game.house_rules:
        choice = {"code": room.code, "can_choose": viewer.is_host, "rules": rules}
        regions["rules"] = region("rooms/settings.html#rules", **choice)
        regions["rule-settings"] = region("rooms/settings.html#single_rules", **choice)
    return Screen(layout, regions)


def _empty_chairs(viewer: Viewer, *, is_seated: bool) -> tuple[tuple[str, bool], ...]:
    """What a press on each does, and whether it says so. The rest do as the first does."""
    room = viewer.room
    offers = {"sit": not is_seated, "bot": viewer.is_host and room.bot_profiles, "invite": True}
    labelled = [(offer, True) for offer, is_open in offers.items() if is_open]
    free = max(0, room.game.max_seats - len(room.seats))
    return (*labelled, *[(labelled[0][0], False)] * free)[:free]


def _starter(viewer: Viewer) -> Region:
    room = viewer.room
    return region(
        "rooms/settings.html#starter",
        code=room.code,
        can_choose=viewer.is_host and not room.is_rated,
        is_rated=room.is_rated,
        seats=tuple((seat_id, person.name) for seat_id, person in room.seats.items()),
        starter=room.starter,
    )


def _settings(viewer: Viewer) -> Region:
    room = viewer.room
    return region(
        "rooms/settings.html#settings",
        code=room.code,
        can_choose=viewer.is_host,
        game=room.game,
        values=tuple((option, room.options[option.key]) for option in room.game.options),
        timers=tuple(timer_choices()),
        is_slow=room.is_slow,
        timer=room.timer,
        can_be_public=room.public_rooms,
        is_public=room.is_public,
        is_rated=room.is_rated,
    )
