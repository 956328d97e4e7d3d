"""Starting a try or a practice at a deal."""

from datetime import date, datetime

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from accounts.dates import spell_out
from accounts.models import User
from games import capacity, clock
from games.daily.expert import RIVALS
from games.daily.models import Attempt, Deal
from games.daily.services import days, par
from games.engine.bots import BOT_NAMES
from games.engine.game import AnyGame
from games.errors import Refused
from games.matches.secrecy import SEEDS_SEEN
from games.models import Match, Player
from games.models.kinds import RoomKind
from games.rooms.services import arranged

ROOM_KIND = RoomKind(
    key="daily",
    label=gettext_lazy("Daily deal"),
    leaving_warning=gettext_noop(
        "Give up this try? It gets no score, and there is no other. Home keeps it for later."
    ),
    recap="daily/recap.html",
    onward="daily/onward.html",
)

_IN_PLAY = Q(match__status=Match.Status.PLAYING)


def of(user: User) -> QuerySet[Attempt]:
    return user.attempts.select_related("deal", "match__room").order_by("-pk")


def left_unfinished(user: User) -> QuerySet[Attempt]:
    """Return the user's unfinished tries at other days' deals that can still count."""
    running = of(user).filter(_IN_PLAY, counts=True, deal__secret_until__gt=clock.now_datetime())
    return running.exclude(deal__day=days.today())


def why_not_begin(day: date, secret_until: datetime, browsers_match: str) -> str | None:
    """Say why a deal can't begin. While its cards are secret, it is dealt only on its own day."""
    if clock.now_datetime() >= secret_until:
        return None
    if day > days.today():
        words = _("That day hasn’t begun where you are. Its deal comes on %(when)s.")
        return words % {"when": spell_out(days.start_of(day))}
    if day < days.today():
        words = _("That day isn’t over everywhere yet. You can practise its deal from %(when)s.")
        return words % {"when": spell_out(secret_until)}
    # A practice beside it would show the cards that are still to come.
    if browsers_match and Attempt.objects.filter(_IN_PLAY, match__slug=browsers_match).exists():
        return _(
            "Someone began this deal in this browser and hasn’t finished. If it was you, sign in "
            "to that account. If not, play on a device of your own."
        )
    return None


@transaction.atomic
def start(user: User, game: AnyGame, day: date | None = None, browsers_match: str = "") -> Attempt:
    """Start a try or a practice, or return the one that has already begun.

    While a deal is secret a person is dealt it once, and that is practice if their browser has
    seen it before, in `browsers_match`.
    """
    user.lock()  # Two tabs start one match.
    deal = days.find_or_deal(game, day or days.today())
    is_secret, own = deal.is_secret, of(user).filter(deal=deal)
    if begun := own.filter(_IN_PLAY).first() or (own.first() if is_secret else None):
        return begun
    if is_secret and (reason := why_not_begin(deal.day, deal.secret_until, browsers_match)):
        raise Refused(reason)
    capacity.require_room()
    par.ask_for(deal)
    counts = is_secret and not browsers_match and not _could_know(user, deal)
    return deal.attempts.create(
        user=user,
        match=_deal_to(user, deal, is_secret),
        counts=counts,
        keeps_streak_until=days.end_of(deal.day + days.DAY) if counts else None,
    )


def _could_know(user: User, deal: Deal) -> bool:
    """Whether they were given the seeds at a time when this deal had been drawn."""
    moments = (moment for seen in SEEDS_SEEN if (moment := seen(user)))
    return any(deal.attempts.filter(match__started_at__lte=each).exists() for each in moments)


def _deal_to(user: User, deal: Deal, is_secret: bool) -> Match:
    # With no profile, a level plays as the game defines it, whatever admins tune during the day.
    bots = (Player(label=name, bot=level) for name, level in zip(BOT_NAMES, RIVALS, strict=False))
    wanted = arranged.Description(
        kind=ROOM_KIND,
        game=deal.game,
        players=[Player(user=user), *bots],
        options=deal.options,
        first=deal.first,
        started_by=user,
        seed=deal.seed,
        secret_until=deal.secret_until if is_secret else None,
    )
    return arranged.start(wanted)
