"""The table's menu: who is here, and what the host can do about it."""

from games.engine.parts import Part, part
from games.engine.table import Table
from games.live.screens.look import Look


def menu(look: Look, table: Table) -> Part:
    room = look.room
    players = tuple(
        (
            seat,
            person,
            person.user_id in look.away,
            seat in table.stand_ins,
            person.user_id in room.members and person.user_id != look.user_id,
        )
        for seat, person in enumerate(room.players)
    )
    return part(
        "menu-body",
        "games/table/menu.html",
        code=room.code,
        players=players,
        watchers=look.watchers(room.players),
        host_id=room.host_id,
        is_host=look.is_host,
        is_guest=room.members[look.user_id].tag == "guest",
        is_playing=look.seat is not None and not table.over,
        in_play=not table.over,
        paused=table.paused,
        timed=bool(table.timer),
        invite=look.invitation(),
    )
