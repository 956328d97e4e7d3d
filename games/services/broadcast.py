"""Tells every process that something changed. It carries no state, and may be lost."""

import asyncio
import logging
from functools import partial
from hashlib import sha256
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)

GROUP = "tables"
SEND_SECONDS = 1


async def send(kind: str, **about: Any) -> None:
    layer = get_channel_layer()
    assert layer is not None
    try:
        async with asyncio.timeout(SEND_SECONDS):
            await layer.group_send(GROUP, {"type": kind, **about})
    except Exception as error:
        # The change is stored, and every process polls, so this only costs time.
        logger.warning("The channel layer did not take a message: %r", error)


def send_on_commit(kind: str, **about: Any) -> None:
    transaction.on_commit(partial(async_to_sync(send), kind, **about), robust=True)


def session_digest(session_key: str) -> str:
    """Names a session without putting its key, which is a credential, on the wire."""
    return sha256(session_key.encode()).hexdigest()
