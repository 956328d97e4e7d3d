"""Keeps tournaments moving, whoever is connected. Every process runs it, and it stores nothing."""

import asyncio
import logging

from django.conf import settings

from games.live import database
from games.live.hub import hub
from games.live.room import LiveRoom
from games.tournaments.services import rounds

logger = logging.getLogger(__name__)


async def run() -> None:
    room_ids: list[int] = []
    running: set[LiveRoom] = set()
    try:
        while True:
            try:
                # Nothing is awaited between one turn and the next, so the hub never drops them.
                async with hub.opened(room_ids) as rooms:
                    _hand_over(running, set(rooms.values()))
                    for room in rooms.values():
                        await _tend(room)
                    await asyncio.sleep(settings.TABLE_POLL_SECONDS)
                    room_ids = await database.read(_advance_all)  # It seldom writes.
                continue
            except database.FAILURES as error:
                logger.warning("Tournaments are waiting for the database: %s", error)
            except Exception:
                logger.exception("A turn of the tournaments' work failed.")
            _hand_over(running, set())
            room_ids = []
            await asyncio.sleep(settings.TABLE_POLL_SECONDS)
    finally:
        _hand_over(running, set())


def _advance_all() -> list[int]:
    for tournament in rounds.due():
        try:
            rounds.advance(tournament)
        except database.FAILURES:
            raise
        except Exception:  # It must cost only itself.
            logger.exception("Tournament %s can't go on.", tournament.pk)
    return rounds.rooms_in_play()


def _hand_over(running: set[LiveRoom], wanted: set[LiveRoom]) -> None:
    for room in running - wanted:
        room.play_on(False)
    for room in wanted - running:
        room.note_outage()  # After a restart, nobody is charged for the time that it took.
        room.play_on(True)
    running.clear()
    running |= wanted


async def _tend(room: LiveRoom) -> None:
    try:
        await room.poll(room.position)
    except database.FAILURES:
        raise
    except Exception:  # It must cost only its own table.
        logger.exception("Room %s can't play on.", room.snapshot.code)
