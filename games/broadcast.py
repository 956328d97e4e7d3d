"""Tells other tables and processes that something changed. It has no state, and may be lost."""

import asyncio
import logging
from contextvars import Context
from hashlib import sha256
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)

SITE_GROUP = "tables"
SEND_SECONDS = 1

# The loop that runs this process's tables, once there is one.
tables_loop: asyncio.AbstractEventLoop | None = None


def group_of(room_id: int) -> str:
    return f"room.{room_id}"


async def send(kind: str, **about: Any) -> None:
    """News about a `room` goes only to the processes that have it open."""
    layer = get_channel_layer()
    assert layer is not None
    group = group_of(about["room"]) if "room" in about else SITE_GROUP
    try:
        async with asyncio.timeout(SEND_SECONDS):
            await layer.group_send(group, {"type": kind, **about})
    except Exception as error:
        # The change is stored, and every process polls, so this only costs time.
        logger.warning("The channel layer did not take a message: %r", error)


def send_on_commit(kind: str, **about: Any) -> None:
    transaction.on_commit(lambda: _send_from_thread(kind, about), robust=True)


def _send_from_thread(kind: str, about: dict[str, Any]) -> None:
    if tables_loop:  # A page doesn't wait for Redis. A command must, as it is about to exit.
        Context().run(asyncio.run_coroutine_threadsafe, send(kind, **about), tables_loop)
    else:
        async_to_sync(send)(kind, **about)


def session_digest(session_key: str) -> str:
    """Names a session without putting its key, which is a credential, on the wire."""
    return sha256(session_key.encode()).hexdigest()
