"""The table's menu: who is here, and what the host can do about it."""

from games.engine.parts import Part, part
from games.engine.table import Table
from games.live.screens.chat import door
from games.live.screens.look import Look


def menu(look: Look, table: Table) -> Part:
    room = look.room
    players = tuple(
        (seat, person, person.user_id in look.away, seat in table.stand_ins)
        for seat, person in enumerate(room.players)
    )
    return part(
        "menu-body",
        "games/table/menu.html",
        code=room.code,
        players=players,
        watchers=look.watchers(room.players),
        queue=room.queue,
        is_held=room.is_held,
        sign_ups=room.sign_ups,
        own_id=look.user_id,
        door=door(look),
        host_id=room.host_id,
        is_host=look.is_host,
        is_guest=room.members[look.user_id].tag == "guest",
        is_playing=look.seat is not None and not table.over,
        in_play=not table.over,
        directs=look.is_host and not table.over and not table.stakes.rated,
        paused=table.paused,
        rated=table.stakes.rated,
        timed=bool(table.timer),
        invite=look.invitation(),
    )
