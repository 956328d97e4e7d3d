"""Starts asyncio tasks that outlive the request or socket that asked for them."""

import asyncio
import logging
from collections.abc import Coroutine
from contextvars import Context
from typing import Any

logger = logging.getLogger(__name__)

_running: set[asyncio.Task[Any]] = set()  # The loop itself holds only weak references.


def spawn(work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
    # In a fresh context, or the task would die with its request's thread executor.
    task = asyncio.create_task(work, context=Context())
    _running.add(task)
    task.add_done_callback(_finished)
    return task


def _finished(task: asyncio.Task[Any]) -> None:
    _running.discard(task)
    if not task.cancelled() and (error := task.exception()):
        logger.error("A background task failed.", exc_info=error)
