"""The ladder's clockwork, which every process runs."""

import asyncio
import logging
from random import SystemRandom

from django.conf import settings

from games import clock
from games.api.services import invitations, ladder
from games.live import database
from games.live.hub import hub

logger = logging.getLogger(__name__)

POLLS_PER_DEAL = 5
POLLS_TO_PLAY_OUT = 60  # One that takes longer is found stalled again.


async def run() -> None:
    began = clock.now_datetime()
    while True:
        await asyncio.sleep(POLLS_PER_DEAL * settings.TABLE_POLL_SECONDS)
        try:
            # They write seldom, and so don't take the moves' lane.
            await database.read(invitations.release_idle)
            await database.read(invitations.release_shut_out)
            await database.read(ladder.clear_up)
            # Bots are not to blame for a restart or an outage, and get time to come back.
            if clock.now_datetime() - began > ladder.STALLED_AFTER:
                for room_id in await database.read(ladder.stalled):
                    await _play_out(room_id)
            await database.read(ladder.deal_if_due, SystemRandom())
        except database.FAILURES as error:
            logger.warning("The ladder is waiting for the database: %s", error)
            began = clock.now_datetime()
        except Exception:
            logger.exception("A round of the ladder's work failed.")


async def _play_out(room_id: int) -> None:
    """Stand-ins finish the match, so those who deserted it place last."""
    async with hub.opened([room_id]) as rooms:
        if (room := rooms.get(room_id)) is None:
            return
        room.play_on(True)
        try:
            for _ in range(POLLS_TO_PLAY_OUT):
                await asyncio.sleep(settings.TABLE_POLL_SECONDS)
                await room.poll(room.position)
                if room.table is None or room.table.over or room.table.paused:
                    return
        finally:
            room.play_on(False)
