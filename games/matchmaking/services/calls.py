"""Calling a group, and seating those who confirm. Call these with the queue locked."""

from datetime import timedelta

from games import capacity, clock
from games.bots import profiles
from games.engine.bots import BOT_NAMES, REGULAR
from games.matchmaking.models import PLACE, Call, Ticket
from games.matchmaking.services import groups
from games.matchmaking.services.groups import Blocks, Group
from games.matchmaking.services.watches import QUEUE
from games.models import Player, Room, kinds
from games.rooms.services import arranged, presence, starting

TIME_TO_ANSWER = timedelta(seconds=20)
TIMER = 30


def make_due() -> None:
    now = clock.now_datetime()
    # A tab that has missed two reports may be closed, so it isn't called.
    free = Ticket.objects.filter(call=None, room=None, user__in=presence.user_ids(PLACE))
    waiting = list(free.order_by("joined_at", "pk"))
    if len(waiting) < groups.FEWEST or capacity.is_full():
        return
    blocks = Blocks(waiting)
    while group := groups.next_group(waiting, blocks, now):
        call = Call.objects.create(game_key=group.game.key, expires_at=now + TIME_TO_ANSWER)
        free.filter(pk__in=[each.pk for each in group.tickets]).update(
            call=call, has_accepted=False
        )
        QUEUE.changed()
        waiting = [each for each in waiting if each not in group.tickets]


def settle_answered() -> None:
    """Whoever stays silent leaves the queue. The rest play, or if too few, keep their places."""
    Ticket.objects.filter(call__expires_at__lte=clock.now_datetime(), has_accepted=False).delete()
    for call in Call.objects.all():
        called = list(call.tickets.select_related("user").order_by("joined_at", "pk"))
        if len(called) >= groups.FEWEST and not all(each.has_accepted for each in called):
            continue
        group = Group(call.game, Blocks(called).table_of(called))  # A block may be new.
        if len(group.tickets) >= groups.FEWEST and not capacity.is_full():
            seated = Ticket.objects.filter(pk__in=[each.pk for each in group.tickets])
            seated.update(room=_seat(group), has_accepted=True)  # The deal withdraws them first.
        call.delete()
        QUEUE.changed()


def _seat(group: Group) -> Room | None:
    """An ordinary private room, so that they can chat, have a rematch or invite a friend."""
    profile = profiles.find(group.game)
    level = profile.level if profile else REGULAR
    players = [Player(user=each.user) for each in group.tickets]
    players += [Player(label=n, bot=level, bot_profile=profile) for n in BOT_NAMES[: group.bots]]
    wanted = arranged.Description(
        kind=kinds.ONLINE,
        game=group.game,
        players=players,
        timer=TIMER,
        first=starting.choose_first(len(players)),
        host=group.tickets[0].user,
    )
    return arranged.start(wanted).room
