from collections.abc import AsyncIterator, Iterator
from typing import Any

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
from django.utils import timezone, translation

from config.runtime.waiting import release_slot_and_connection


class StreamedResponse(StreamingHttpResponse):
    """Streams from a sync iterator, which Django under ASGI would read whole before sending."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The parts are made after the view has returned, when these are no longer active.
        self._language, self._zone = translation.get_language(), timezone.get_current_timezone()

    async def __aiter__(self) -> AsyncIterator[bytes]:
        parts = iter(self)
        while (part := await sync_to_async(self._next_part)(parts)) is not None:
            yield part

    def _next_part(self, parts: Iterator[bytes]) -> bytes | None:
        with translation.override(self._language), timezone.override(self._zone):
            part = next(parts, None)
        release_slot_and_connection()
        return part
