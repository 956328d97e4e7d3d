"""The bot ladder: rated matches that the site deals among willing bots and our own levels.

They are rated as people's are, so the same rule says who has walked out.
"""

from contextlib import suppress
from datetime import timedelta
from random import Random
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy

from accounts.models import SiteSwitches, User
from games import broadcast, capacity, clock
from games.api.services import online
from games.catalog import GAMES
from games.engine.acts import Act
from games.engine.arena import SEATS
from games.engine.bots import BOT_NAMES, LEVELS
from games.engine.game import AnyGame
from games.engine.moves import Move
from games.errors import Refused
from games.matches.services import anchors, ratings
from games.models import Match, Player, Rating, Room
from games.models.kinds import RoomKind
from games.models.rating import PROVISIONAL_MATCHES
from games.person import Person
from games.rooms.services import arranged, directing
from games.rooms.services.changes import changing

ROOM_KIND = RoomKind(
    key="ladder",
    label=gettext_lazy("Bot ladder"),
    # Going offline must be no way out of a loss. This is longer than any of its deadlines.
    unattended_after=45,
    unwatched_pace=0.1,  # Enough for a bot that is far away to get its taps in.
)
OPTIONS = {"rounds": 1}  # With `SEATS`, the arena's match, in which the marks were measured.
TIMER = 15
MOST_AT_ONCE = 2
REST = timedelta(minutes=15)  # Between a bot's matches in one game, once it is not provisional.
RESULT_KEPT = timedelta(seconds=30)  # For a bot that is reconnecting as its match ends.


class Rung(NamedTuple):
    rank: int | None  # Our own levels have none.
    person: Person
    rating: Rating


def rungs(game: AnyGame) -> list[Rung]:
    """The best first, with our levels among them. Provisional ones come last."""
    ranked = ratings.leaders(game.key, bots=True)
    outside = [Rung(rank, Person.of(rating.user), rating) for rank, rating in ranked]
    ours = [
        Rung(None, Person.bot("", level), anchors.anchor_rating(game.key, level))
        for level in LEVELS
    ]
    return sorted(outside + ours, key=lambda each: (each.rating.is_provisional, -each.rating.mu))


def _rooms() -> QuerySet[Room]:
    return Room.objects.filter(kind=ROOM_KIND.key, is_closed=False)


def _in_play() -> QuerySet[Room]:
    # From the matches' side, where there is an index and there are few rows.
    playing = Match.objects.filter(status=Match.Status.PLAYING)
    return _rooms().filter(pk__in=playing.values("room"))


def deal_if_due(random: Random | None = None) -> Room | None:
    if not (willing := _willing()) or not capacity.has_spare():
        return None
    if not any(_rested(key, bot_ids) for key, bot_ids in willing.items()):
        return None
    with transaction.atomic():
        # Every process deals. Whichever locks the bots second finds them playing.
        bots = User.objects.filter(pk__in=set().union(*willing.values())).order_by("pk")
        list(bots.select_for_update(no_key=True).values_list("pk"))
        ready = {key: due for key, ids in willing.items() if (due := _rested(key, ids))}
        if not ready or _in_play().count() >= MOST_AT_ONCE:
            return None
        random = random or Random()
        key = random.choice(sorted(ready))
        return _deal(GAMES[key], _rivals(ready[key], random), random)


def _willing() -> dict[str, set[int]]:
    by_game = {key: set(online.bots(key).values_list("pk", flat=True)) for key in GAMES}
    return {key: bot_ids for key, bot_ids in by_game.items() if bot_ids}


def _rested(game_key: str, bot_ids: set[int]) -> list[User]:
    recent = Match.objects.filter(
        game_key=game_key, started_rated=True, started_at__gt=clock.now_datetime() - REST
    )
    settled = Rating.objects.filter(game_key=game_key, matches__gte=PROVISIONAL_MATCHES)
    resting = Q(match__in=recent, user__in=settled.values("user"))
    busy = Player.objects.filter(
        resting | Q(match__in=_in_play().values("match")), user__in=bot_ids
    )
    rested = User.objects.filter(pk__in=bot_ids).exclude(pk__in=busy.values("user"))
    return list(rested.order_by("pk"))


def _rivals(ready: list[User], random: Random) -> list[User]:
    """Never two of one owner, who could share their cards, and always a seat for a mark."""
    by_owner = {bot.owner_id or bot.pk: bot for bot in random.sample(ready, len(ready))}
    return list(by_owner.values())[: SEATS - 1]


def _deal(game: AnyGame, bots: list[User], random: Random) -> Room | None:
    players = [Player(user=bot, is_outside_bot=True) for bot in bots]
    # With no profile, a level plays as the game defines it, whatever admins have tuned.
    for name in BOT_NAMES[: SEATS - len(bots)]:
        players.append(Player(label=name, bot=random.choice(LEVELS)))
    wanted = arranged.Description(
        kind=ROOM_KIND,
        game=game,
        players=random.sample(players, SEATS),
        options=OPTIONS,
        timer=TIMER,
        is_rated=True,
        is_public=True,
    )
    broadcast.send_on_commit("bots_changed")
    return arranged.start(wanted).room


def clear_up() -> None:
    """Close the rooms of matches that are over. With the API off, end the others unrated."""
    if not SiteSwitches.current().api:
        for room in _in_play():
            with suppress(Refused):  # It has just ended.
                directing.direct(room, Move(Act.CLOSE), host=None)
    for room in _rooms().filter(match__ended_at__lt=clock.now_datetime() - RESULT_KEPT):
        with suppress(Refused), changing(room):  # Another process got there first.
            room.is_closed = True
