"""Starting a challenge, and settling it when its match ends."""

from collections.abc import Sequence
from itertools import islice

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from accounts.limits import Limit
from accounts.models import User
from games import capacity, clock
from games.bots import profiles
from games.climb.models import Challenge
from games.climb.services import rating
from games.engine.opponents import RIVALS
from games.engine.outcome import Unrated
from games.errors import Refused
from games.models import BotProfile, Match, Player
from games.models.kinds import RoomKind
from games.rooms.services import arranged, starting

ROOM_KIND = RoomKind(
    key="challenge",
    label=gettext_lazy("Challenge"),
    why_no_hints=gettext_noop("There are no hints in a challenge, as it counts for your rating."),
    leaving_warning=gettext_noop(
        "Give up this challenge? It counts as last place. Home keeps it for a day instead."
    ),
    onward="climb/onward.html",
)
SEAT, LAST = 0, RIVALS + 1
STARTS = Limit("challenges", most=60, seconds=3600)


def under_way(user: User) -> QuerySet[Challenge]:
    """A damaged match can't end, so one whose room they have left doesn't hold them up."""
    playing = user.challenges.filter(match__status=Match.Status.PLAYING)
    inside = playing.filter(match__room__members__user=user, match__room__is_closed=False)
    return inside.select_related("match__room").order_by("pk")


def require_open_to_challenge(opponent: BotProfile) -> int:
    """Return its rating."""
    if not opponent.is_offered:
        raise Refused(_("That opponent is no longer on offer. Pick another."))
    if (points := opponent.rating) is None:
        raise Refused(_("This opponent is still being rated. Try again in a few minutes."))
    return points


@transaction.atomic
def start(user: User, opponent: BotProfile) -> Challenge:
    """Deal a challenge, or return the one against this opponent that has already begun.

    There is one at a time in each game, or a bad start could be set aside for a better one.
    """
    user.lock()  # Two tabs start one match.
    if begun := under_way(user).filter(game_key=opponent.game_key).first():
        if begun.opponent_id == opponent.pk:
            return begun
        words = _("Finish your challenge against %(name)s first, or give it up at its table.")
        raise Refused(words % {"name": _(begun.opponent_name)})
    points = require_open_to_challenge(opponent)
    capacity.require_room()
    if not STARTS.spend(user.pk):
        raise Refused(_("That’s a lot of challenges. Try again in an hour."))
    return user.challenges.create(
        game_key=opponent.game_key,
        match=_deal(user, opponent),
        opponent=opponent,
        opponent_name=opponent.name,
        opponent_rating=points,
    )


def _deal(user: User, opponent: BotProfile) -> Match:
    """With no host, nobody can change the rules, pause, invite, seat a stand-in or restart."""
    names = islice(profiles.numbered_names(opponent), RIVALS)
    wanted = arranged.Description(
        kind=ROOM_KIND,
        game=opponent.game,
        players=[Player(user=user), *(profiles.fixed_player(opponent, name) for name in names)],
        first=starting.choose_first(RIVALS + 1),
        unrated_because=Unrated.SOLO,
        started_by=user,
    )
    return arranged.start(wanted)


def settle(match: Match, players: Sequence[Player]) -> None:
    """Give a match that has ended its place, if it is a challenge that counts."""
    challenge = Challenge.objects.select_for_update().filter(match=match, place=None).first()
    # A moderator's pause may have outlasted the day that a table is kept.
    if challenge is None or challenge.is_excused or (match.room and match.room.is_held):
        return
    own, challenge.settled_at = players[SEAT], clock.now_datetime()
    if own.place is None:
        challenge.place = LAST
    else:
        challenge.place, challenge.score = own.place, own.total
        challenge.tied_with = sum(each.place == own.place for each in players) - 1
    rating.count(challenge)
