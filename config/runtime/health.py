"""Whether the services behind the site answer. Each check returns the fault, or `None`."""

import asyncio
from uuid import uuid4

from channels.layers import get_channel_layer
from django.db import Error, connection

TIMEOUT_SECONDS = 0.75


def database_fault() -> str | None:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error as error:
        return str(error)
    return None


async def channel_layer_fault() -> str | None:
    layer = get_channel_layer()
    assert layer is not None
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await layer.group_send(f"health.{uuid4().hex}", {"type": "health"})
    except Exception as error:  # Each layer has exceptions of its own.
        return str(error) or "no answer"
    return None
