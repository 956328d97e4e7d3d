from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse

from config.waiting import step_aside


class StreamedResponse(StreamingHttpResponse):
    """Made a part at a time on the request's thread. Under ASGI, Django would make it all first."""

    async def __aiter__(self) -> AsyncIterator[bytes]:
        parts = iter(self)
        while (part := await sync_to_async(_next_part)(parts)) is not None:
            yield part


def _next_part(parts: Iterator[bytes]) -> bytes | None:
    part = next(parts, None)
    step_aside()
    return part
