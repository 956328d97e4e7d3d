"""A push service on loopback, which takes every message and counts it."""

import asyncio
import re
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


@asynccontextmanager
async def taking_pushes(listener: socket.socket) -> AsyncIterator[asyncio.Queue[bytes]]:
    taken = asyncio.Queue[bytes]()

    async def take(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        length = re.search(rb"(?i)content-length: (\d+)", await reader.readuntil(b"\r\n\r\n"))
        taken.put_nowait(await reader.readexactly(int(length[1]) if length else 0))
        writer.write(b"HTTP/1.1 201 Created\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(take, sock=listener):
        yield taken
