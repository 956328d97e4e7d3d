"""How a bot creates or joins a room, through the same services that people's buttons use."""

from django.db import transaction

from accounts.models import User
from games.api.bodies import NewRoom
from games.bots import profiles
from games.catalog import GAMES
from games.engine.game import AnyGame
from games.engine.options import BadOption, Options
from games.engine.pace import is_slow
from games.errors import Refused
from games.models import Room
from games.models.choices import timer_choices
from games.rooms.services import entry, membership, seats
from games.rooms.services.changes import changing


class BadRequest(Refused):
    """The request could never be granted, whatever the state of the site."""


@transaction.atomic
def create(host: User, wanted: NewRoom) -> Room:
    if (game := GAMES.get(wanted.game.strip().lower())) is None:
        raise BadRequest(f"There is no game {wanted.game!r:.30}. Choose from {', '.join(GAMES)}.")
    timers = sorted(seconds for seconds, _label in timer_choices())
    if wanted.timer not in timers:
        raise BadRequest(f'"timer" must be one of {", ".join(map(str, timers))}.')
    options, profiles = _options(game, wanted), _profiles(game, wanted.bots)
    if is_slow(wanted.timer) and not game.suits_slow_play(options):
        raise BadRequest(game.slow_rules.WHY_FIXED)
    room = membership.create(host, game)
    seats.configure(room, host, game, options, timer=wanted.timer)
    for name in profiles:
        seats.add_bot(room, host, name)
    return room


def _options(game: AnyGame, wanted: NewRoom) -> Options:
    known = [option.key for option in game.all_options]
    for key in wanted.options:
        if key not in known:
            words = f"{game.name} has no option {key!r:.30}. Choose from {', '.join(known)}."
            raise BadRequest(words)
    try:
        return game.clean_options(wanted.options)
    except BadOption as error:
        raise BadRequest(str(error)) from None


def _profiles(game: AnyGame, names: list[str]) -> list[str]:
    if len(names) >= game.max_seats:
        raise BadRequest(f"{game.name} seats at most {game.max_seats}, and you take one seat.")
    offered = {profile.name.casefold(): profile.name for profile in profiles.offered(game)}
    for name in names:
        if name.strip().casefold() not in offered:
            listed = ", ".join(offered.values()) or "none"
            raise BadRequest(f"No bot is called {name!r:.30}. {game.name} offers {listed}.")
    return [offered[name.strip().casefold()] for name in names]


def join(room: Room, bot: User) -> None:
    """Seat the bot, or refuse. A bot never watches or waits for a seat."""
    with changing(room):
        has_place = room.seats.filter(user=bot).exists() or entry.player_in(room, bot)
        if not has_place and (reason := entry.why_no_entry(room, bot) or seats.why_no_seat(room)):
            raise Refused(reason)
        membership.enter(room, bot, sit=True)
