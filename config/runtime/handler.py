"""Django's ASGI handler, made to leave the tables their share of the process."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase

from config.runtime import turning_away, waiting
from config.runtime.origin import SiteRequest
from config.runtime.page_queue import page_queue

TURN_SECONDS = 0.1  # A page that takes longer is probably waiting, so the next one may begin.
CATCH_UP_SECONDS = 0.1
IDLE_SECONDS = 0.003  # An event loop with nothing to do wakes from the shortest sleep within this.

_QUICK = ("/static/", "/healthz")


class _Request(SiteRequest):
    def close(self) -> None:
        """A request is in reference cycles, so all that it holds would wait for the collector."""
        super().close()
        vars(self).clear()


class PacedHandler(ASGIHandler):
    """Each page has a thread, and the event loop competes with all of them for the interpreter."""

    request_class = _Request

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)  # Or each would go back to the event loop.

    async def listen_for_disconnect(self, receive: Callable[[], Awaitable[object]]) -> None:
        """Django's raises, and the traceback keeps the whole exchange for the collector."""
        await receive()  # The body has been read, so nothing else can come.

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        if request.path.startswith(_QUICK):
            return await sync_to_async(self.get_response)(request)
        async with page_queue.turn(turning_away.lane_of(request)) as has_turn:
            if has_turn:
                await _let_tables_catch_up()
            else:
                request.META[turning_away.TURNED_AWAY] = True
            loop, turn_over = asyncio.get_running_loop(), asyncio.Event()
            waiting.end_turn.set(lambda: loop.call_soon_threadsafe(turn_over.set))
            answer = asyncio.ensure_future(sync_to_async(self.get_response)(request))
            answer.add_done_callback(lambda _: turn_over.set())
            with suppress(TimeoutError):
                async with asyncio.timeout(TURN_SECONDS):
                    await turn_over.wait()
        response = await answer
        turning_away.mark_redirect(response)
        return response


async def _let_tables_catch_up() -> None:
    """Moves fall behind while a page computes, and would never recover between pages in a row."""
    deadline = time.monotonic() + CATCH_UP_SECONDS
    while (began := time.monotonic()) < deadline:
        await asyncio.sleep(0.001)
        if time.monotonic() - began < IDLE_SECONDS:
            return
