"""Starting a try or a practice, and whose it is."""

from contextlib import suppress
from datetime import date

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User
from games.daily.expert import RIVALS, SEAT
from games.daily.models import Attempt, Deal
from games.daily.services import days, par
from games.engine.game import AnyGame
from games.models import Match, Player, Room
from games.services import capacity
from games.services.errors import Refused
from games.services.play import arranged
from games.services.rooms import membership
from games.services.rooms.seats import BOT_NAMES

_IN_PLAY = Q(match__status=Match.Status.PLAYING)


def of(user: User) -> QuerySet[Attempt]:
    return user.attempts.select_related("deal", "match__room").order_by("-pk")


def left_unfinished(user: User) -> QuerySet[Attempt]:
    """Tries that began before midnight, and still count for that day."""
    return of(user).filter(_IN_PLAY, counts=True, deal__day__lt=days.today())


@transaction.atomic
def start(user: User, game: AnyGame, day: date | None = None) -> Attempt:
    """Today's one try, or a practice of an earlier day. Either may have begun already."""
    user.lock()  # Two tabs start one match.
    today = days.today()
    deal = days.find_or_deal(game, day or today)
    counts = deal.day >= today
    if begun := of(user).filter(Q(counts=True) if counts else _IN_PLAY, deal=deal).first():
        return begun
    capacity.require_room()
    par.ask_for(deal)
    return deal.attempts.create(user=user, match=_deal_to(user, deal, counts), counts=counts)


def _deal_to(user: User, deal: Deal, counts: bool) -> Match:
    # With no profile, a level plays as the game defines it, whatever admins tune during the day.
    bots = (Player(label=name, bot=level) for name, level in zip(BOT_NAMES, RIVALS, strict=False))
    wanted = arranged.Description(
        kind=Room.Kind.DAILY,
        game=deal.game,
        players=[Player(user=user), *bots],
        options=deal.options,
        first=deal.first,
        seed=deal.seed,
        secret_until=days.end_of(deal.day) if counts else None,
    )
    return arranged.start(wanted)


def note_score(match: Match, players: list[Player]) -> None:
    if match.seed and match.status == Match.Status.FINISHED:
        Attempt.objects.filter(match=match).update(score=players[SEAT].total)


def inherit(guest: User, user: User) -> None:
    """Where both have tried a deal, the account's try stands, and the guest's stops counting."""
    tried = user.attempts.filter(counts=True).values("deal")
    doubled = guest.attempts.filter(counts=True, deal__in=tried)
    # Or one person could play the same cards at two tables. The seat is the account's by now.
    for room in Room.objects.filter(match__attempt__in=doubled.filter(_IN_PLAY)):
        with suppress(Refused):  # It has just closed.
            membership.leave(room, user)
    doubled.update(counts=False)
    guest.attempts.update(user=user)
